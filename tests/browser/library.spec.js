import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, Player, storeAsReleased, test } from "./support.js";

const tool = (row, name) => row.getByRole("button", { name, exact: true });

test("every game is listed, and can be found, continued, exported and deleted @quick", async ({
  page,
  player,
}) => {
  await player.play("Second person");
  await player.playMoves("9-13", "24-20");
  await page.locator("#new-game").click();
  await player.play("Computer", "Easy");
  await player.move(11, 15);
  await player.resign();
  await page.locator("#new-game").click();
  await page.reload();
  await expect(page.locator("#resume")).toContainText("See your last game");
  await player.play();

  await player.myGames();
  await expect(player.games).toHaveText([
    /^Player – Crownhead EasyCasual game · [\d.]+ · 0-1 · English checkersFinished/,
    /^Player – Player.*Unfinished/,
  ]);
  await expect(player.games.last().locator('.piece[data-on="20"]')).toHaveCount(1);
  await page.getByLabel("Search my games").fill("EASY 0-1");
  await expect(page.locator("#games-count")).toHaveText("1 of 2 games");
  await page.getByLabel("Search my games").fill("");
  await tool(player.games.nth(1), "Delete").click();
  await player.button("Undo").click();
  await tool(player.games.first(), "Delete").click();
  await expect(page.locator("#games-count")).toHaveText("1 game");
  await page.reload();
  await tool(player.games, "Continue").click();
  await player.playMoves("5-9");
  await expect(player.moves).toHaveText(["9-13", "24-20", "5-9"]);
});

test("playing on from an earlier move keeps both games, and all are exported @page @chromium", async ({
  page,
  player,
}) => {
  await player.play("Second person");
  await player.playMoves("9-13", "24-20", "5-9");
  await player.moves.first().click();
  await player.playMoves("23-19");
  await player.myGames();
  const one = await player.download(tool(player.games.last(), "Export"));
  expect(one.name).toMatch(/^\d{4}-\d\d-\d\d Player - Player\.pdn$/);
  const all = await player.download(player.button("Export all"));
  expect(all.text.match(/^1\..*/gm)).toEqual(["1. 9-13 23-19 *", "1. 9-13 24-20 2. 5-9 *"]);

  await player.setAnalysis(false);
  await tool(player.games.last(), "Review").click();
  await expect(page.locator("#graph-move")).toHaveAttribute("max", "3");
});

test("a second tab overwrites nothing @page", async ({ server, context, page, player }) => {
  // Two windows side by side: neither is told that it has come to the front.
  await context.addInitScript(() => {
    for (const type of ["focus", "visibilitychange"]) {
      addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
    }
  });
  await page.reload();
  await player.play("Second person");
  await player.playMoves("9-13");
  const second = new Player(await context.newPage());
  await second.page.goto(`${server.url}#game`);
  await second.playMoves("24-20");
  await page.bringToFront();
  await player.button("Flip").click();
  await expect(player.moves).toHaveText(["9-13", "24-20"]);

  await player.playMoves("5-9");
  await second.page.bringToFront();
  await second.playMoves("11-15");
  await expect(second.toast).toContainText("My games keeps both versions");
  await second.playMoves("28-24");
  await second.page.reload();
  await expect(second.moves).toHaveText(["9-13", "24-20", "11-15", "28-24"]);
  await page.bringToFront();
  await page.reload();
  await expect(player.moves).toHaveText(["9-13", "24-20", "5-9"]);
  await player.myGames();
  await expect(player.games).toHaveCount(2);
});

test("notes on any number of a collection's games are kept, and shown again @page", async ({
  page,
  player,
}) => {
  const title = page.locator("#study-title");
  const games = Array.from({ length: 22 }, (_, i) => `[Black "P${i + 1}"] 11-15 *`);
  await player.study();
  await player.paste([games[0], '[Black "Bad"] 9-18 *', ...games.slice(1)].join("\n\n"));
  await page.getByRole("button", { name: "Game 1" }).first().click();
  for (let number = 1; number <= 22; number++) {
    await expect(title).toHaveText(`P${number} – ?`);
    await player.comment(`Note ${number}`);
    await page.keyboard.press("]");
  }
  await page.reload();
  await expect(player.button("Next game")).toBeDisabled();
  await player.button("Previous game").click();
  await expect(page.locator("#tree .comment")).toHaveText("Note 21");
  await player.button("Show the original").click();
  await expect(page.locator("#tree .comment")).toHaveCount(0);
  await player.myGames();
  await player.button("Show more").click();
  await expect(player.games).toHaveCount(22);
});

test("a failure to save is told, and the work is stored at the next visit @page", async ({
  page,
  player,
}) => {
  await player.play("Second person");
  await page.evaluate(() => {
    navigator.storage.persist = async () => document.body.classList.add("asked-to-persist");
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await player.playMoves("9-13", "24-20");
  await expect(page.locator("body")).toHaveClass("asked-to-persist");
  await expect(player.notice).toContainText("not being saved: the browser's storage is full");
  await player.expectAccessible();
  await player.myGames();
  await expect(player.games).toHaveCount(1);
  await page.reload();
  await tool(player.games, "Continue").click();
  await expect(player.moves).toHaveText(["9-13", "24-20"]);
  await expect(player.notice).toHaveCount(0);
  const unsaved = () => Object.keys(localStorage).filter((key) => key.includes("unsaved"));
  await expect.poll(() => page.evaluate(unsaved)).toEqual([]);
});

test("all that the first release saved is in the library, once @page", async ({
  server,
  page,
  player,
}) => {
  await storeAsReleased(page, server.url, "work");
  await player.link("Continue your game").click();
  await expect(player.moves).toHaveText(["9-13", "24-19"]);
  await page.reload();
  await player.study();
  await expect(page.locator("#review-move")).toHaveText("1. 8-12: The losing move");
  await player.button("Open").click();
  await expect(page.locator("#collection-list")).toContainText("Kept - Listed");
  await page.keyboard.press("Escape");
  await player.myGames();
  const titles = await player.games.locator("strong").allTextContents();
  expect(titles.sort()).toEqual([
    "Ada – Grace",
    "First – Rival",
    "Player – Crownhead Hard",
    "Second – Rival",
  ]);
  await page.getByRole("button", { name: "First – Rival" }).click();
  await expect(page.locator("#tree .comment")).toHaveText(["Notes on the first"]);
  await page.goto(`${server.url}#custom`);
  await expect(page.locator("#setup-fen")).toHaveValue("B:W22:B10");

  await storeAsReleased(page, server.url, "scores");
  await player.link("Continue your game").click();
  await expect(page.locator("#score-card dd")).toHaveText(["0", "400"]);
  await player.move(14, 21);
  await expect(page.locator("#result-score")).toHaveText("460 points");
});

test("a game and a study outlast a restart of the browser @page @chromium", async ({
  server,
  playwright,
  browserName,
  channel,
  launchOptions,
}) => {
  const profile = mkdtempSync(join(tmpdir(), "crownhead-profile-"));
  const visit = async (use) => {
    const options = { ...launchOptions, channel, viewport: { width: 1280, height: 800 } };
    const context = await playwright[browserName].launchPersistentContext(profile, options);
    try {
      const player = new Player(await context.newPage());
      await player.page.goto(server.url);
      await use(player);
    } finally {
      await context.close();
    }
  };
  try {
    await visit(async (player) => {
      await player.play("Second person");
      await player.playMoves("9-13");
      await player.study();
      await player.comment("The last words");
    });
    await visit(async (player) => {
      await player.link("Continue your game").click();
      await expect(player.moves).toHaveText(["9-13"]);
      await player.study();
      await expect(player.page.locator("#tree .comment")).toHaveText("The last words");
    });
  } finally {
    rmSync(profile, { recursive: true });
  }
});
