import { BLUNDERED, expect, FORK, ONE_JUMP_TO_WIN, PHONE, test } from "./support.js";

test("settings: classic size, coordinates and theme are remembered; flip @chromium", async ({
  page,
  player,
}) => {
  await player.play("Second person");
  await player.move(11, 15);
  await player.set("Board size", "Classic");
  await player.set("Coordinates", "Algebraic");
  await player.set("Theme", "Dark");
  await page.reload();
  await expect(player.moves).toHaveText(["f6-e5"]);
  expect(await player.square(1).boundingBox()).toMatchObject({ width: 32, height: 32 });
  await expect(page.locator("#game-board .coordinate")).toHaveCount(16);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 21, 18)");

  const before = await player.centre(1);
  await player.button("Flip").click();
  expect(await player.centre(32)).toEqual(before);

  const piece = page.locator("#game-board .piece").first();
  await expect(piece).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(piece).not.toHaveCSS("transition-duration", "0s");
  await player.set("Animation", "Reduced");
  await expect(piece).toHaveCSS("transition-duration", "0s");
});

test("FEN and PDN are copied and downloaded @chromium", async ({ context, page, player }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.playFrom(ONE_JUMP_TO_WIN, "Easy");
  await player.move(14, 23);
  await expect(player.status).toHaveText("You win!");
  await player.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("the red pieces are White");
  await player.button("Copy FEN").click();
  await expect(page.locator("#share-status")).toHaveText("FEN copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("W:W:B23");

  const { name, text: pdn } = await player.download(player.button("Download PDN"));
  expect(name).toMatch(/^\d{4}-\d\d-\d\d Player - Crownhead Easy\.pdn$/);
  expect(pdn).toContain('[White "Crownhead Easy"]');
  expect(pdn).toContain(`[FEN "${ONE_JUMP_TO_WIN}"]`);
  expect(pdn).toContain('[Result "1-0"]');
  expect(pdn).toContain("1. 14x23");
});

test("damaged saved data is survived, and a newer page's is left alone", async ({
  server,
  page,
  player,
}) => {
  const newer = '{"version":99,"data":{"theme":"sepia"}}';
  await page.evaluate((settings) => {
    const game = { started: true, moves: ["1-32"], ply: 1, level: 7 };
    sessionStorage.setItem("crownhead.game", JSON.stringify({ version: 1, data: game }));
    localStorage.setItem("crownhead.choices", "{not json");
    localStorage.setItem("crownhead.settings", settings);
  }, newer);
  await page.goto(`${server.url}?again#game`);
  await expect(player.toast).toContainText("This game cannot go on");
  await player.myGames();
  await expect(player.games).toHaveText([/^Damaged.*1-32.*Delete$/]);
  await page.locator("#new-game").click();
  await player.set("Theme", "Dark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await page.evaluate(() => localStorage.getItem("crownhead.settings"))).toBe(newer);
  await player.play();
  await player.ready();
});

for (const [name, device] of [
  ["dark desktop", { colorScheme: "dark" }],
  ["light phone @chromium", PHONE],
]) {
  test.describe(name, () => {
    test.use(device);

    test("axe-core finds no violation on any screen", async ({ page, player }) => {
      const check = () => player.expectAccessible();
      await player.radio("Master").check();
      await check();
      await player.openCustom();
      await player.button("Clear board").click();
      await expect(page.locator("#setup-problem")).not.toBeEmpty();
      await check();
      await page.locator("#setup-fen").fill(FORK);
      await player.button("Start game").click();
      await player.move(1, 10, 4);
      await check();
      await player.click(17);
      await expect(player.moves).toHaveCount(2);
      for (const dialog of ["Settings", "Export"]) {
        await player.button(dialog).click();
        await check();
        await page.keyboard.press("Escape");
      }
      await player.button("Resign").click();
      await check();
      await page.locator("#confirm-resign").click();
      await expect(page.locator("#result")).toBeVisible();
      await check();

      await page.getByRole("link", { name: "Crownhead" }).click();
      await page.getByRole("link", { name: "Puzzles" }).click();
      await page.locator("#puzzles.ready").waitFor();
      await check();
      await player.setAnalysis(false);
      await player.button("Analyse").click();
      await player.studying();
      await player.paste(`${BLUNDERED}\n\n[Event "Bad"] 1. 9-18 *`);
      await expect(page.locator("#collection-status")).toContainText("1 game cannot be read");
      await check();
      await page.getByRole("button", { name: "Ada - Grace" }).click();
      await player.button("Review this game").click();
      await expect(page.locator("#review")).toBeVisible();
      await page.keyboard.press("a");
      await page.locator(".expander").first().click();
      await check();
      await player.myGames();
      await player.games.first().getByRole("button", { name: "Delete" }).click();
      await player.button("Undo").waitFor();
      await check();
    });
  });
}
