import { expect, test } from "./support.js";

/** Turkish squares are numbered from a8, along the ranks. */
const turkish = (name) => 8 * (8 - Number(name[1])) + "abcdefgh".indexOf(name[0]) + 1;

test("Turkish is played on every square, and the master answers", async ({ page, player }) => {
  await page.locator("#variant").selectOption("turkish");
  await expect(page.locator("#variant-summary")).toContainText("men also sideways");
  await player.play("Red", "Master");
  await expect(page.locator("#game-board button.square")).toHaveCount(64);
  await expect(page.locator("#game-board button.square.dark")).toHaveCount(32);
  await player.move(turkish("a3"), turkish("a4"));
  await player.move(turkish("a4"), turkish("b4"));
  await expect(player.moves.nth(2)).toHaveText("a4-b4");
  await expect(player.notice).toHaveCount(0);
});

test("house rules are chosen on the intro screen, and stay with the game", async ({
  page,
  player,
}) => {
  await page.getByText("House rules", { exact: true }).click();
  await page.getByRole("switch", { name: "Captures are optional" }).check();
  await expect(page.locator("#variant-summary")).toContainText("You need not capture");
  await expect(page.locator("#ballot-choice")).toBeHidden();
  await player.play("Second person");
  await player.move(11, 15);
  await player.move(22, 18);
  await player.ready();
  expect(await player.marked("forced")).toEqual([]);
  await player.move(9, 13);
  await page.reload();
  await expect(player.moves).toHaveText(["11-15", "22-18", "9-13"]);
  await expect(page.locator("#game-rules")).toContainText("with house rules");

  await player.button("Export").click();
  await expect(page.locator("#share-pdn")).toHaveValue(/\[HouseRules "optional-captures"\]/);
  const link = await page.locator("#share-link").inputValue();
  await page.keyboard.press("Escape");
  await page.goto(link);
  await expect(page.locator("#study")).toContainText("House rules");
  await player.click(24, 20);
  await expect(player.mainLine).toHaveText(["24-20"]);
});
