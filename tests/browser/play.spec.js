import { expect, FORK, ONE_JUMP_TO_WIN, saveGame, test } from "./support.js";

test("select, move, and the computer answers; a reload resumes @quick", async ({
  page,
  player,
}) => {
  await expect(page.locator("#order-black")).toHaveText("Moves first");
  await player.play("Black", "Easy");
  expect((await player.centre(1)).y).toBeGreaterThan((await player.centre(32)).y);

  await player.move(11);
  expect(await player.marked("target")).toEqual([15, 16]);
  await player.click(11);
  expect(await player.marked("target")).toEqual([]);
  await player.click(9, 13);
  await expect(player.moves).toHaveText(["9-13", /^2\d-\d\d$/]);
  const reply = await player.moves.last().textContent();
  const [from, to] = reply.split("-").map(Number);
  expect(await player.marked("last")).toEqual([to, from]);
  await expect(page.locator("#announcements")).toHaveText(`Red played ${from} to ${to}.`);

  await page.reload();
  await expect(player.moves).toHaveText(["9-13", reply]);
  await player.expectPiece(to, "red man");
  await expect(player.status).toContainText("Your move");
});

test("a forced capture is marked and explained, and undo takes its points back @page", async ({
  player,
}) => {
  await player.play("Second person");
  await player.move(11, 15);
  await player.move(22, 18);
  await expect(player.status).toHaveText("Black to move: you must capture");
  expect(await player.marked("forced")).toEqual([15]);

  await player.click(9);
  await expect(player.toast).toContainText("A capture is compulsory");
  await expect(player.toast).toHaveCount(0);
  await player.click(15, 19);
  await expect(player.toast).toContainText("A capture is compulsory");
  expect(await player.marked("victim")).toEqual([18]);
  expect(await player.marked("target")).toEqual([22]);

  await player.click(22);
  await expect(player.points).toHaveText("60");
  await expect(player.page.locator("#near-player")).toContainText("1 taken");
  await player.button("Undo").click();
  await expect(player.points).toHaveText("0");
  await player.expectPiece(18, "red man");
  await player.button("Redo").click();
  await expect(player.points).toHaveText("60");
});

test("a forked multi-jump is entered hop by hop, and can be cancelled @page", async ({
  player,
}) => {
  await player.playFrom(FORK, "Second person");
  await player.move(1);
  expect(await player.marked("target")).toEqual([10]);
  expect(await player.marked("victim")).toEqual([6, 14, 15]);
  await player.click(10);
  await player.expectPiece(10, "black man");
  expect(await player.marked("target")).toEqual([17, 19]);
  await player.click(4);
  await expect(player.toast).toContainText("The jump must go on");

  await player.button("Cancel jump").click();
  await player.expectPiece(1, "black man");
  await player.click(1, 10, 19);
  await expect(player.moves).toHaveText(["1×10×19"]);
  await player.expectPiece(15, "empty");
  await player.expectPiece(14, "red man");
  await expect(player.points).toHaveText("120");
});

test("a king's capture may end where it began, by either way round @page", async ({ player }) => {
  await player.playFrom("B:W14,15,22,23,32:BK10", "Second person");
  await player.move(10, 19, 26, 17, 10);
  await expect(player.moves).toHaveText(["10×19×26×17×10"]);
  await player.button("Undo").click();
  await player.expectPiece(10, "black king");
  await player.move(10, 17, 26, 19, 10);
  await expect(player.moves).toHaveText(["10×17×26×19×10"]);
});

test("the computer's multi-jump is shown hop by hop, at its level's pace @page", async ({
  page,
  player,
}) => {
  await player.playFrom("B:W27:B1,14,19", "Easy");
  await page.locator('#game-board .piece[data-side="white"]').evaluate((piece) => {
    window.visited = [];
    const note = () =>
      window.visited.at(-1) === piece.dataset.on || window.visited.push(piece.dataset.on);
    new MutationObserver(note).observe(piece, { attributeFilter: ["data-on"] });
  });
  await player.move(19, 23);
  await expect(player.moves).toHaveText(["19-23", "27×18×9"]);
  expect((await page.evaluate(() => window.visited)).slice(-2)).toEqual(["18", "9"]);

  const paces = {
    medium: [550, 320],
    hard: [750, 380],
    club: [450, 300],
    expert: [450, 300],
    master: [450, 300],
    easy: [350, 220],
  };
  for (const [level, pace] of Object.entries(paces)) {
    await page.keyboard.press("u");
    await page.locator("#game-level").selectOption(level);
    await player.ready();
    await page.evaluate(() => window.pauses.splice(0));
    await player.move(19, 23);
    await player.expectPiece(9, "red man");
    await player.ready();
    // The first and last are the slides of the two moves.
    expect(await page.evaluate(() => window.pauses.slice(1, -1)), level).toEqual(pace);
  }
});

test("a man is crowned, and then moves backward @page", async ({ page, player }) => {
  await player.playFrom("B:W12:B27", "Easy");
  await player.move(27, 31);
  await player.expectPiece(31, "black king");
  await expect(page.locator('#game-board [data-on="31"] use')).toHaveAttribute("href", "#king");
  await player.move(31);
  expect(await player.marked("target")).toEqual([26, 27]);
});

test("a win scores and offers a rematch, but a placed position sets no best", async ({
  page,
  player,
}) => {
  await player.playFrom(ONE_JUMP_TO_WIN, "Hard");
  await player.move(14, 23);
  const result = page.locator("#result");
  await expect(result).toContainText("You win!");
  await expect(result).toContainText("Red has no pieces left.");
  await expect(page.locator("#result-score")).toHaveText("460 points");
  await player.button("Rematch").press("Enter");
  await player.expectPiece(18, "red man");
  await expect(result).toBeHidden();
  await expect(page.locator("#game")).toBeFocused();
  await expect(page.locator("#score-card dd")).toHaveText(["0", "0"]);

  await player.move(14, 23);
  await result.waitFor();
  await page.keyboard.press("Escape");
  await expect(result).toBeHidden();
  await expect(player.button("Play again")).toBeFocused();
  await player.button("Undo").press("Enter");
  await expect(player.button("Undo")).toBeDisabled();
  await expect(page.locator("#game")).toBeFocused();
});

test("only a whole game against one level at full strength sets its best @page", async ({
  page,
  player,
}) => {
  const score = page.locator("#result-score");
  const takeOneAndResign = async () => {
    await player.move(15, 22);
    await player.ready();
    await player.resign();
  };
  const moves = ["11-15", "22-18"];
  for (const changes of [{ depth: 1 }, { faced: ["person"] }]) {
    await saveGame(page, { moves, level: "expert", player: "black", ...changes });
    await expect(page.locator("#score-note")).toBeVisible();
    await takeOneAndResign();
    await expect(score).toHaveText("60 points");
  }
  await saveGame(page, { moves, level: "expert", player: "black", faced: ["expert"] });
  await takeOneAndResign();
  await expect(score).toHaveText("60 points · a new best!");
  await page.locator("#new-game").click();
  await expect(player.radio("Expert")).toHaveAccessibleName(/Best 60/);
  await expect(player.radio("Easy")).toHaveAccessibleName(/No score/);
});

test("the record names those who played, and has only the moves that stand @page", async ({
  page,
  player,
}) => {
  const opponent = page.locator("#far-player .player-name");
  await player.play("Easy");
  await player.move(9, 13);
  await player.move(5, 9);
  await expect(player.moves).toHaveCount(4);
  await player.ready();
  await page.keyboard.press("Control+z");
  await expect(page.locator("#moves .undone")).toHaveCount(2);
  expect(await player.pdn()).toMatch(/ 1\. 9-13 \d+-\d+ \* $/);
  await page.keyboard.press("Control+y");

  await player.moves.first().click();
  await expect(player.status).toHaveText("Looking back");
  await player.resign();
  await expect(player.moves).toHaveCount(4);
  await page.locator("#game-level").selectOption("Master");
  await page.getByLabel("Computer plays red").uncheck();
  await page.reload();
  await expect(page.locator("#result-title")).toHaveText("Crownhead wins");
  await expect(opponent).toHaveText("Crownhead Easy");
  expect(await player.pdn()).toMatch(/\[White "Crownhead Easy"\].*"0-1".* 2\. 5-9 \d+-\d+/);

  await player.button("Rematch").click();
  await expect(opponent).toHaveText("Red");
  await page.locator("#game-level").selectOption("Club");
  await player.playMoves("9-13", "24-20", "5-9");
  await page.getByLabel("Computer plays red").check();
  await expect(player.moves).toHaveCount(4);
  expect(await player.pdn()).toContain('[White "Player / Crownhead Club"]');
});

test("a Russian man is crowned in mid-jump, and the longest capture is explained @page", async ({
  page,
  player,
}) => {
  const twoPeople = { computer: false, player: "white", moves: [] };
  await saveGame(page, { ...twoPeople, variant: "russian", fen: "W:Wb6:Bc7,g5" });
  await player.move(9, 2);
  await player.expectPiece(2, "red king");
  await player.button("Cancel jump").click();
  await player.expectPiece(9, "red man");

  await saveGame(page, { ...twoPeople, variant: "international", fen: "W:W32,45,46:B18,27,28,40" });
  await player.move(45);
  await expect(player.toast).toHaveText("You must take the most pieces. Jump with a marked piece.");
  await player.click(32, 21);
  await expect(player.toast).toHaveText("You must take the most pieces. Jump to a dot.");
  await player.click(46);
  await expect(player.toast).toContainText("A capture is compulsory");
});

test("red moves second; undo, redo, hint, the move list and resigning", async ({
  page,
  player,
}) => {
  await player.play("Red", "Club");
  await player.ready();
  expect((await player.centre(32)).y).toBeGreaterThan((await player.centre(1)).y);
  await expect(player.moves).toHaveCount(1);
  await expect(player.button("Undo")).toBeDisabled();

  await player.button("Hint").click();
  await expect(player.status).toHaveText(/^Try \d+-\d+$/);
  await expect(page.locator("#game-board .arrow")).toHaveCount(1);
  await player.move(...(await player.status.textContent()).match(/\d+/g));
  await expect(player.moves).toHaveCount(3);

  const undone = page.locator("#moves .undone");
  await player.button("Undo").click();
  await expect(undone).toHaveCount(2);
  await player.button("Redo").click();
  await expect(undone).toHaveCount(0);
  await player.moves.nth(1).click();
  await expect(player.status).toHaveText("Looking back");
  await player.button("Play from here").click();
  await player.ready();
  await expect(undone).toHaveCount(0);

  await player.resign();
  await expect(page.locator("#result")).toContainText("Crownhead wins");
  await expect(page.locator("#result")).toContainText("Red resigned.");
  await player.button("Undo").click();
  await player.ready();
  await expect(player.moves).toHaveCount(3);
});

test("the computer is switched on and off in mid-game @page", async ({ page, player }) => {
  await player.play("Second person");
  await player.move(9, 13);
  await expect(player.status).toHaveText("Red to move");
  await page.getByLabel("Computer plays red").check();
  await expect(player.moves).toHaveCount(2);
  await page.getByLabel("Computer plays red").uncheck();
  await expect(player.status).toContainText("Black to move");
});

test("the keyboard alone plays a move @page", async ({ page, player }) => {
  await player.play("Second person");
  await player.ready();
  const keys = ["Tab", "ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Space"];
  for (const key of keys) await page.keyboard.press(key);
  await expect(player.moves).toHaveText(["9-13"]);
  await page.keyboard.press("u");
  await player.expectPiece(9, "black man");

  await player.moves.first().focus();
  await page.keyboard.press("ArrowRight");
  await player.expectPiece(13, "black man");
  await page.keyboard.press("ArrowLeft");
  await player.expectPiece(13, "empty");
});

test("other rules bring their own board, first mover and notation", async ({ page, player }) => {
  await page.locator("#variant").selectOption("russian");
  await expect(page.locator("#order-white")).toHaveText("Moves first");
  await player.play("Red", "Second person");
  await player.move(22, 18);
  await expect(player.moves).toHaveText(["c3-d4"]);

  await page.getByRole("link", { name: "New game" }).click();
  await page.locator("#variant").selectOption("international");
  await player.play("Computer", "Medium");
  await expect(page.locator("#game-board .square")).toHaveCount(100);
  await player.move(32, 28);
  await expect(player.moves).toHaveCount(2);
});

test.describe("without --unlock", () => {
  test.use({ flags: [] });

  test("a whole game unlocks the custom board for good @page", async ({ server, page, player }) => {
    const custom = page.getByRole("button", { name: "Custom board" });
    await expect(custom).toBeDisabled();
    await page.goto(`${server.url}#custom`);
    await player.play("Expert");

    const phase = page.locator('#game:is([data-phase="player"], [data-phase="over"])');
    while ((await phase.getAttribute("data-phase")) === "player") {
      let squares = await player.marked("movable");
      while (squares.length > 0) {
        await player.click(squares[0]);
        squares = await player.marked("target");
      }
    }
    await expect(page.locator("#result-title")).toHaveText("Crownhead wins");
    await expect(page.getByText("You have unlocked the custom board")).toBeVisible();
    const left = await page.locator('#game-board .piece[data-side="white"]').count();
    await expect(player.points).toHaveText(String(60 * (12 - left)));

    await page.goto(server.url);
    await expect(custom).toBeEnabled();
  });
});
