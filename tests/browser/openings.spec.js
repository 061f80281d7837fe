import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Bridge, ENGINE, expect, test } from "./support.js";

const GAMES = `[Black "Ada"] [White "<i>Grace"] 1. 11-15 23-19 2. 9-14 22-17 1-0

[Black "Bad"] [GameType "21"] 1. 11-18 *

[Black "Edith"] [White "Joan"] 1. 9-14 23-19 2. 11-15 27-23 1/2-1/2

[Black "Mary"] [White "Joan"] 1. 11-15 22-18 0-1`;

const REPERTOIRE = `[Event "My lines"] [GameType "21"]
1. 11-15 23-19 (1... 22-18 2. 15x22 {Forced.}) 2. 8-11 (2. 12-16?) 22-17 *`;

/** Each move that has been played, with its games and results. */
async function expectPlayed(page, expected) {
  const read = () =>
    page.$$eval('#explorer[aria-busy="false"] tr:has(.results)', (rows) =>
      rows.map((row) => [row.cells[0].textContent, row.querySelector(".results").title].join(": ")),
    );
  await expect.poll(read).toEqual(expected);
}

test("the explorer follows transpositions in the open collection", async ({ page, player }) => {
  await player.study();
  await page.getByText("Opening explorer").click();
  await expect(page.locator("#explorer-status")).toHaveText("0 of 0 games reach this position.");
  await player.paste(GAMES);
  await expect(page.locator("#collection-status")).toContainText("cannot be read");
  await page.keyboard.press("Escape");
  await expectPlayed(page, [
    "11-15: White won 1, 0 drawn, Black won 1",
    "9-14: White won 0, 1 drawn, Black won 0",
  ]);
  // Every move of the start is in the book.
  await expect(page.locator("#explorer-moves td:nth-child(4)")).toHaveText(
    Array(7).fill(/0\.\d\d/),
  );
  await player.expectAccessible();

  for (const move of ["11-15", "23-19", "9-14"]) {
    await page.locator('#explorer[aria-busy="false"]').getByText(move, { exact: true }).click();
  }
  await expectPlayed(page, [
    "22-17: White won 0, 0 drawn, Black won 1",
    "27-23: White won 0, 1 drawn, Black won 0",
  ]);
  await expect(page.locator("#explorer-games li")).toHaveText([/Ada - <i>Grace/, /Edith - Joan/]);
  await page.locator("#explorer-games").getByText("Edith").click();
  await expect(page.locator("#study-title")).toHaveText("Edith – Joan");
  await expect(page.locator('#tree [aria-current="true"]')).toContainText("11-15");

  await page.reload();
  await expect(page.locator("#explorer-status")).toHaveText("2 of 3 games reach this position.");
  await page.getByLabel("Analysis", { exact: true }).check();
  await expect(page.locator("#explorer-moves td[data-move]").first()).toHaveText(/\d\.\d\d/);
});

test("the explorer covers the user's own games @page", async ({ page, player }) => {
  await player.play("Second person");
  await player.playMoves("11-15", "23-19");
  await player.resign();
  await page.goto(page.url().replace(/#.*/, "#intro"));
  await player.study();
  await page.keyboard.press("e");
  await expectPlayed(page, ["11-15: White won 1, 0 drawn, Black won 0"]);
  await page.locator("#explorer-games button").click();
  await expect(player.mainLine).toHaveText(["11-15", "23-19"]);
});

test("the explorer covers a database that was given to gui @bridge", async ({ page, player }) => {
  const folder = mkdtempSync(join(tmpdir(), "crownhead-"));
  const database = join(folder, "club games.db");
  execFileSync(ENGINE, ["db", "import", database, "-", "--variant", "english"], {
    input: GAMES.replace("11-18", "10-14"),
  });
  const bridge = await new Bridge().start(["--database", database]);
  try {
    await page.goto(bridge.url);
    await player.study();
    await page.keyboard.press("e");
    await expect(page.locator("#explorer-source option")).toHaveText(["club games.db", "My games"]);
    await expect(page.locator("#explorer-status")).toHaveText("4 of 4 games reach this position.");
    await page.locator("#explorer-games").getByText("Mary").click();
    await expect(player.mainLine).toHaveText(["11-15", "22-18"]);
    await expect(new Bridge().start(["--database", ENGINE])).rejects.toThrow(
      "not a Crownhead game",
    );
  } finally {
    await bridge.stop();
    rmSync(folder, { recursive: true });
  }
});

async function drill(player, text) {
  await player.page.locator('#repertoire[data-phase="player"]').waitFor();
  await player.click(...text.split(/[-x]/));
}

test("a missed line comes back, and the drill's progress is kept @page", async ({
  page,
  player,
}) => {
  const [status, count] = [page.locator("#repertoire-status"), page.locator("#repertoire-count")];
  await player.study();
  await player.paste(REPERTOIRE);
  await expect(player.mainLine).toHaveCount(4);
  await player.button("Flip").click();
  await player.button("Drill").click();
  await expect(count).toHaveText("2 of 2 lines to do");

  await drill(player, "11-15");
  await drill(player, "12-16");
  await expect(status).toHaveText("That is not your move. Play the one shown");
  await expect(page.locator("#repertoire-board .route")).toHaveCount(1);
  await player.expectAccessible();
  await drill(player, "8-11");
  await expect(status).toHaveText("This line will come back soon");
  await player.button("Next").click();
  await drill(player, "11-15");
  await drill(player, "15x22");
  await expect(status).toHaveText("You know this line!");
  await expect(page.locator("#repertoire-note")).toHaveText("Forced.");

  await page.reload();
  await expect(count).toHaveText("1 of 2 lines to do");
  await player.myGames();
  await expect(page.locator("#games-list li")).toHaveText([/1 line due/]);
  await player.button("Drill").click();
  await drill(player, "11-15");
  await drill(player, "8-11");
  await expect(count).toContainText("2 lines done");
  await player.button("Swap").click();
  await expect(count).toHaveText("2 of 2 lines to do");
});

test("intervals grow as SM-2 says, and more slowly after a miss @bridge", async ({
  page,
  player,
}) => {
  await player.study();
  const intervals = await page.evaluate(async () => {
    const { afterMiss, afterSuccess } = await import("./study/repertoire.js");
    const days = (first) => {
      const cards = [afterSuccess(first, Date.now())];
      while (cards.length < 4) cards.push(afterSuccess(cards.at(-1), cards.at(-1).due));
      return [...cards, afterSuccess(cards[3], cards[3].due - 1)].map((card) => card.days);
    };
    return [days(undefined), days(afterMiss(afterMiss(undefined, 0), 0))];
  });
  expect(intervals).toEqual([
    [1, 6, 17, 48, 48],
    [1, 6, 14, 34, 34],
  ]);
});
