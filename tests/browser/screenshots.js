// Draws the pictures in docs/images. It needs tests/browser/install and a built engine.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { Bridge, Player, saveGame } from "./support.js";

/** The Old Fourteenth, up to its famous exchange. */
const MOVES =
  `11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26 6-9 13x6
  2x9 26-22 1-6 32-28 3-8 30-26 9-13 19-16 12x19 23x16 13-17 22x13 8-12 24-19`.split(/\s+/);

/** Another way for it to go on, with mistakes for a review to find. */
const SLIP = "1-6 32-28 9-13 22-17 13x22 21-17 14x21 23x14 10x17 19x1";

const PICTURES = {
  async board(player) {
    await saveGame(player.page, { moves: MOVES, level: "expert" });
    await player.move(15);
  },
  async study(player) {
    const { page } = player;
    await player.study({ analysis: true });
    await player.paste(`[Event "The Old Fourteenth"] ${MOVES.slice(0, 18).join(" ")} ${SLIP}`);
    await page.locator("#tree .step").first().waitFor();
    await player.button("Review this game").click();
    await page.locator("#review").waitFor();
    await page.getByText(/depth (1[6-9]|[2-9]\d)/).waitFor();
  },
};

const bridge = await new Bridge().start([]);
const browser = await chromium.launch(config.use.launchOptions);
try {
  for (const [name, arrange] of Object.entries(PICTURES)) {
    const viewport = { width: 1280, height: 750 };
    const page = await browser.newPage({ viewport, colorScheme: "dark", reducedMotion: "reduce" });
    await page.goto(bridge.url);
    await arrange(new Player(page));
    const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
    await page.screenshot({ path });
    await page.close();
  }
} finally {
  await browser.close();
  await bridge.stop();
}
