import { expect, test } from "./support.js";

const cutOff = (route) => route.abort();
const missing = (route) => route.fulfill({ status: 404, body: "<h1>No such file</h1>" });

for (const [file, fault, answer, cause] of [
  ["study.html", "cut off", cutOff, "study.html did not arrive"],
  ["puzzles.html", "missing", missing, "puzzles.html gave status 404"],
  ["board/board.js", "cut off", cutOff, "a script did not arrive"],
]) {
  test(`the page says that ${file} is ${fault}, and keeps the game`, async ({ page, player }) => {
    await player.play("Second person");
    await player.move(9, 13);
    await expect(player.moves).toHaveText(["9-13"]);

    await page.route(`**/${file}`, answer);
    await page.reload();
    await expect(page.locator("#load-failure:visible")).toContainText(
      `The page did not load: ${cause}.`,
    );
    await expect(page.getByText("No such file")).toHaveCount(0);

    await page.unrouteAll();
    await page.reload();
    await expect(player.moves).toHaveText(["9-13"]);
    await expect(page.locator("#load-failure")).toBeHidden();
  });
}

test("a reload that cuts the page's loading short is no fault @chromium", async ({
  page,
  player,
}) => {
  await player.button("Play").waitFor();
  await page.route("**/study.html", () => {}, { times: 1 });
  const held = page.waitForRequest("**/study.html");
  await page.reload();
  await held;
  // Browsers do this at a reload, but then the old page seldom lives long enough to hear of it.
  await page.evaluate(() => window.stop());
  await expect(page.locator("#load-failure:visible")).toContainText("did not arrive");
  await page.reload();
  await player.play("Second person");
  await player.ready();
});
