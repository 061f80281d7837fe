import { askEngine, expect, test } from "./support.js";

test("a game starts from a ballot, against the master at a chosen skill @chromium", async ({
  page,
  player,
}) => {
  const skills = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) =>
      skills.push(...(payload.match(/Skill value \d+/) ?? [])),
    ),
  );
  await page.reload();
  await player.radio("Master").check();
  await page.getByRole("slider", { name: "Skill" }).fill("3");
  await page.getByLabel("Opening").selectOption("68. 10-14 22-18 12-16 · White Doctor");
  await expect(page.locator("#level-summary")).toContainText("Master at skill 3: weaker");
  await expect(page.locator("#order-white")).toHaveText("Moves next");
  await player.play("Black");
  await expect(player.moves).toHaveText(["10-14", "22-18", "12-16", /\d/]);
  await expect(page.locator("#game-ballot")).toHaveText("Ballot 68, White Doctor");
  await expect(page.locator("#far-player")).toContainText("Skill 3");
  await expect(page.locator("#score-note")).toBeVisible();
  await player.ready();
  await expect(player.button("Undo")).toBeDisabled();
  await player.button("Hint").click();
  await expect(player.status).toContainText("Try");
  expect(skills).toEqual(["Skill value 3", "Skill value 20"]);
  await page.getByRole("slider", { name: "Skill" }).fill("12");
  await expect(page.locator("#far-player")).toContainText("Skill 12");

  await page.getByRole("link", { name: "New game" }).click();
  await expect(page.locator("#resume-detail")).toContainText("Against Master at skill 12");
  await page.getByLabel("Opening").selectOption("A random three-move ballot");
  await expect(page.locator("#order-white")).toHaveText("Moves next");
  await player.play("Second person");
  await expect(player.moves).toHaveCount(3);
  await expect(page.locator("#game-ballot")).toHaveText(/^Ballot \d+[^(]*$/);
});

test.describe("without --unlock", () => {
  test.use({ flags: [] });

  test("two levels play a game, which can be paused and unlocks nothing", async ({
    page,
    player,
  }) => {
    await player.radio("Watch").check();
    await page.getByLabel("Black's level").selectOption("Easy");
    await page.getByLabel("Red's level").selectOption("Expert");
    await player.button("Watch").click();
    await player.button("Pause").click();
    await expect(player.status).toHaveText("Paused");
    await page.reload();
    await expect(player.status).toHaveText("Paused");
    await expect(page.locator(".player-name")).toHaveText(["Crownhead Expert", "Crownhead Easy"]);
    await player.button("Resume").click();
    await expect(page.locator("#result-title")).toHaveText("Red wins", { timeout: 150_000 });
    await page.getByRole("link", { name: "Crownhead" }).click();
    await expect(page.getByRole("button", { name: "Custom board" })).toBeDisabled();
  });
});

test("a puzzle counts only when it is solved unaided", async ({ page, player }) => {
  const puzzles = askEngine("puzzles");
  const status = page.locator("#puzzle-status");
  const count = page.locator("#puzzle-count");
  const waiting = page.locator('#puzzles[data-phase="player"]');
  const solve = async ({ solution }) => {
    for (const move of solution.filter((_, i) => i % 2 === 0)) {
      await waiting.waitFor();
      await player.click(...move.split(/[-x]/));
    }
  };
  const squares = (mark) =>
    page.locator(`#puzzle-board .${mark}`).evaluateAll((all) => all.map((n) => n.dataset.square));
  await page.getByRole("link", { name: "Puzzles" }).click();
  await expect(status).toHaveText(/^(White|Black) to move and win$/);
  await solve(puzzles[0]);
  await expect(status).toHaveText("Solved!");
  await page.reload();
  await expect(count).toHaveText(`1 of ${puzzles.length} solved`);

  await player.button("Next").click();
  await expect(page.locator("#puzzle-title")).toHaveText("Puzzle 2");
  await waiting.waitFor();
  const wrong = (await squares("movable")).find(
    (n) => n !== puzzles[1].solution[0].match(/\d+/)[0],
  );
  for (let next = [wrong]; next.length > 0; next = await squares("target")) {
    await player.click(next[0]);
  }
  await expect(status).toContainText("Try again");
  await solve(puzzles[1]);
  await expect(status).toContainText("Retry without a slip");
  await expect(count).toContainText("1 of");
  await player.button("Retry").click();
  await solve(puzzles[1]);
  await page.keyboard.press("n");
  await expect(count).toContainText("2 of");

  await player.setAnalysis(false);
  for (const [index, help] of ["Hint", "Solution", "Analyse"].entries()) {
    await expect(page.locator("#puzzle-title")).toHaveText(`Puzzle ${index + 3}`);
    await waiting.waitFor();
    await player.button(help).click();
    if (help === "Hint") await expect(page.locator("#puzzle-board .route")).toHaveCount(1);
    if (help === "Analyse") await player.studying();
    await player.link("Crownhead").click();
    await player.link("Puzzles").click();
    await solve(puzzles[index + 2]);
    await expect(status).toContainText("After help");
    await player.button("Next").click();
  }
  await expect(count).toContainText("2 of");

  const hardest = puzzles.find(({ grade }) => grade === 5);
  await page.getByLabel("Difficulty").selectOption("Grade 5");
  await player.button("Solution").click();
  await expect(page.locator("#puzzle-reason")).not.toBeEmpty();
  await expect(page.locator("#puzzle-moves")).toHaveText(
    hardest.solution.join(" ").replaceAll("x", "×"),
  );
});
