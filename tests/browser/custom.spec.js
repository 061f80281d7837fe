import { expect, test } from "./support.js";

test("a game on 6x6", async ({ page, player }) => {
  await player.openCustom("Medium");
  await page.getByRole("slider", { name: "Board size" }).fill("6");
  await expect(page.locator("#custom-board .piece")).toHaveCount(12);
  await page.getByRole("slider", { name: "Starting rows" }).fill("1");
  await expect(page.locator("#custom-board .piece")).toHaveCount(6);
  await player.button("Start game").click();
  await expect(page.locator("#game-board .square")).toHaveCount(36);
  await player.move(1, 4);
  await expect(player.moves).toHaveText(["1-4", /^1[678]-1[345]$/]);
  await page.reload();
  await player.expectPiece(4, "black man");
  await expect(page.locator("#game-board .square")).toHaveCount(36);
});

test("every size from 4 to 12 has a square board that can be started", async ({ page, player }) => {
  await player.openCustom();
  for (let size = 4; size <= 12; size++) {
    await page.getByRole("slider", { name: "Board size" }).fill(String(size));
    await expect(page.locator("#custom-board .square")).toHaveCount(size * size);
    await expect(player.button("Start game")).toBeEnabled();
    const { width, height } = await player.square(1).boundingBox();
    expect(width).toBeCloseTo(height, 1);
  }
});

test("pieces are placed freely, and an impossible set-up is explained @page", async ({
  page,
  player,
}) => {
  const problem = page.locator("#setup-problem");
  const fen = page.locator("#setup-fen");
  await player.openCustom("Second person");
  await player.button("Clear board").click();
  await expect(problem).toHaveText("The board is empty.");
  await player.click(5, 6, 6);
  await expect(problem).toHaveText("Red needs at least one piece.");

  await player.radio("Red man").check();
  await player.click(2);
  await expect(problem).toContainText(/red man cannot stand on 2/);
  await expect(player.button("Start game")).toBeDisabled();
  await player.radio("Red king").check();
  await player.click(2, 30);
  await player.radio("Remove").check();
  await player.click(30);
  await player.square(5).dragTo(player.square(12));
  await page.getByRole("group", { name: "Who starts" }).getByLabel("Red").check();
  await expect(fen).toHaveValue("W:WK2:B12");

  await player.button("Start game").click();
  await expect(player.status).toHaveText("Red to move");
  await player.expectPiece(2, "red king");
});

test("a pasted FEN may be untidy, but a bad one stays text and is refused", async ({
  page,
  player,
}) => {
  const problem = page.locator("#setup-problem");
  const fen = page.locator("#setup-fen");
  await player.openCustom();
  await fen.fill('\ufeff[FEN "W:W21, 22:\r\nBK4."]\n');
  await player.expectPiece(4, "black king");
  await expect(page.locator("#custom-board .piece")).toHaveCount(3);
  await fen.fill("fen B:W21 22:B1 2");
  await player.expectPiece(2, "black man");
  await expect(page.locator("#custom-board .piece")).toHaveCount(4);

  const refusals = [
    ["B:W32:B28", /already over. Black has no move/],
    ["B:W21:B40", /40/],
    ["B:W<img/src=x>:B1", /<img/],
    ["B:W21:B1\nquit", /quit/],
    ["1,".repeat(5000), /too long/],
  ];
  for (const [text, why] of refusals) {
    await fen.evaluate((box, value) => {
      Object.assign(box, { value }).dispatchEvent(new Event("input"));
    }, text);
    await expect(problem).toContainText(why);
    await expect(player.button("Start game")).toBeDisabled();
  }
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a half-built position outlasts a reload, Back, Change and another board @page", async ({
  page,
  player,
}) => {
  const fen = page.locator("#setup-fen");
  const size = page.getByRole("slider", { name: "Board size" });
  // No game can start here, and no FEN of it can be read: the red man is on its crowning row.
  const built = "B:W4:B25";
  await player.openCustom();
  await player.button("Clear board").click();
  await player.click(25);
  await player.radio("Red man").check();
  await player.click(4);
  await page.reload();
  await expect(fen).toHaveValue(built);
  await page.evaluate(() => history.back());
  await page.locator("#open-custom").click();
  await player.link("Change").click();
  await page.locator("#open-custom").click();
  await page.getByRole("slider", { name: "Starting rows" }).fill("2");
  await size.fill("7");
  await expect(page.locator("#custom-board .piece")).toHaveCount(1);
  await expect(page.locator("#setup-note")).toContainText("no room for 1 piece");
  await size.fill("8");
  await expect(fen).toHaveValue(built);
  await player.button("Starting position").click();
  await expect(page.locator("#custom-board .piece")).toHaveCount(24);
  await page.keyboard.press("Control+z");
  await expect(fen).toHaveValue(built);
});

test("the analysis board's editor has rules and a flip, and keeps its work @page", async ({
  page,
  player,
}) => {
  const isWhiteNearest = async () => (await player.centre(32)).y > (await player.centre(1)).y;
  await player.study();
  await player.paste("B:W18:B14");
  await expect(player.toast).toContainText("read as English");
  expect(await isWhiteNearest()).toBe(true);
  await player.button("Edit").click();
  await player.click(9);
  await page.reload();
  await page.evaluate(() => history.back());
  await player.button("Edit").click();
  await player.expectPiece(9, "black man");
  await page.locator("#setup-rules").selectOption("russian");
  await expect(page.locator("#setup-fen")).toHaveValue("B:Wd4:Bb6,c5");
  await player.button("Flip").click();
  await player.button("Analyse").click();
  await expect(page.locator("#study-about")).toContainText("Russian");
  expect(await isWhiteNearest()).toBe(false);
});
