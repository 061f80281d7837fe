import { execFileSync } from "node:child_process";
import { askEngine, ENGINE, expect, test } from "./support.js";

/** The move that the engine gives as best after these, from the first of the classic endings. */
function bestMove(moves) {
  const input = `position fen ${askEngine("practice")[0].fen} moves ${moves}\nsolve {"plies":1}\n`;
  const env = { ...process.env, CROWNHEAD_ENDGAMES: "none" };
  return JSON.parse(execFileSync(ENGINE, { input, env, encoding: "utf8" }).match(/^solve (.*)/m)[1])
    .line[0];
}

async function move(player, text) {
  await player.page.locator('#practice[data-phase="player"]').waitFor();
  await player.click(...text.split(/[-x]/));
}

test("a position is solved, and then played out from either side @page", async ({
  page,
  player,
}) => {
  await player.study();
  await player.paste("W:W19,27,31:B5,12,17");
  await player.studying();
  await player.button("Solve").click();
  const verdict = page.locator("#solution-verdict");
  await expect(verdict).toHaveText("White to move wins.", { timeout: 90_000 });
  await expect(page.locator("#solution-keys")).toHaveText("Key: 19-16");
  await player.expectAccessible();
  await player.button("Show the line").click();
  await expect(player.mainLine.nth(1)).toHaveText("12×19");
  await expect(page.locator("#solution")).toBeHidden();
  await player.button("Back").click();

  await player.button("Play it out").click();
  const status = page.locator("#practice-status");
  const moves = page.locator("#practice-moves");
  await expect(status).toHaveText("White wins. Show how");
  await move(player, "19-15");
  await expect(status).toHaveText("That lets the win go. Try again");
  await move(player, "19-16");
  await expect(moves).toHaveText("19-16 12×19");
  await player.expectAccessible();
  await player.button("Swap").click();
  await expect(status).toHaveText("Black is lost. Make it last");
  await expect(moves).toHaveText("19-16");
});

test("a search that is stopped leaves the board as it was", async ({ page, player }) => {
  await player.study();
  await player.button("Solve").click();
  await expect(page.locator("#solving-activity")).toContainText("Does");
  await player.button("Stop").click();
  await player.enter("11-15");
  await expect(player.mainLine).toHaveText(["11-15"]);
  await expect(page.locator("#solution")).toBeHidden();
});

test("a classic ending counts when it is won unaided", async ({ page, player }) => {
  await player.link("Puzzles").click();
  await player.link("Practise the classic endings").click();
  const count = page.locator("#practice-count");
  await expect(page.locator("#practice-title")).toHaveText("Two kings against one");
  const played = [];
  for (const helped of [true, false]) {
    for (let turn = 0; ; turn++) {
      const phase = page.locator('#practice:not([data-phase="busy"])');
      if ((await phase.getAttribute("data-phase")) === "over") break;
      if (helped) {
        await player.button("Hint").click();
        await expect(page.locator("#practice-board .route")).toHaveCount(1);
        played.push(
          bestMove((await page.locator("#practice-moves").innerText()).replaceAll("×", "x")),
        );
      }
      await move(player, played[turn]);
    }
    await expect(page.locator("#practice-status")).toHaveText("You won!");
    await expect(count).toHaveText(helped ? /^0 of/ : /^1 of/);
    await player.button("Restart").click();
  }
  await page.getByLabel("Classic endings").selectOption("Petrov's triangle");
  await page.reload();
  await expect(page.locator("#practice-status")).toHaveText("White wins. Show how");
  await expect(page.locator("#practice-title")).toHaveText("Petrov's triangle");
  await expect(count).toHaveText(/^1 of/);
});

test("there are puzzles for International too", async ({ page, player }) => {
  await player.link("Puzzles").click();
  await page.locator("#puzzles.ready").waitFor();
  await page.locator("#puzzle-variant").selectOption("international");
  await expect(page.locator("#puzzle-board .square[data-square]")).toHaveCount(50);
  await player.button("Solution").click();
  await expect(page.locator("#puzzle-reason")).not.toBeEmpty();
});
