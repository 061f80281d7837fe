// Draws the pictures in docs/images. It needs tests/browser/install and a built engine.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { Bridge, Player, saveGame } from "./support.js";

/** The Old Fourteenth, up to its famous exchange. */
const MOVES =
  `11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26 6-9 13x6
  2x9 26-22 1-6 32-28 3-8 30-26 9-13 19-16 12x19 23x16 13-17 22x13 8-12 24-19`.split(/\s+/);

/** A game between two skills, with mistakes for a review to find. */
const SLIPS = `11-16 24-19 16-20 22-17 8-11 17-14 9x18 23x14 10x17 21x14 6-9 26-23 9x18 23x14 2-6
  25-22 4-8 27-23 6-10 30-26 10x17 22x13 11-16 31-27 1-6 26-22 6-10 22-18 10-14 18x9 5x14 13-9
  7-10 9-6 8-11 6-2`;

const PICTURES = {
  async board(player) {
    await saveGame(player.page, { moves: MOVES, level: "expert" });
    await player.move(15);
  },
  async study(player) {
    const { page } = player;
    await player.study({ analysis: true });
    await player.paste(`[Black "Skill 6"] [White "Skill 11"] ${SLIPS}`);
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
    page.setDefaultTimeout(config.timeout);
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
