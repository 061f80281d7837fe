import { expect, FORK, PHONE, test } from "./support.js";

test.use(PHONE);

/** A real finger's events, which Playwright's own touchscreen offers only for taps. */
async function swipe(page, from, to) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  await touch("touchEnd");
}

test("touch and drag", async ({ page, player }) => {
  await expect(player.button("Play")).toBeInViewport({ ratio: 1 });
  await player.play("Second person");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await player.ready();
  await player.square(9).tap();
  await player.square(13).tap();
  await expect(player.moves).toHaveText(["9-13"]);

  await player.ready();
  await swipe(page, await player.centre(24), await player.centre(15));
  await player.expectPiece(24, "red man");
  await swipe(page, await player.centre(24), await player.centre(20));
  await expect(player.moves).toHaveText(["9-13", "24-20"]);
  expect(await page.evaluate(() => window.scrollY)).toBe(0);
});

test("a multi-jump is dragged hop by hop, or straight to its end", async ({ page, player }) => {
  await player.playFrom(FORK, "Second person");
  await swipe(page, await player.centre(1), await player.centre(10));
  await swipe(page, await player.centre(10), await player.centre(17));
  await expect(player.moves).toHaveText(["1×10×17"]);
  await player.button("Undo").click();
  await player.expectPiece(1, "black man");
  await swipe(page, await player.centre(1), await player.centre(19));
  await expect(player.moves).toHaveText(["1×10×19"]);
});

test("the board and its tools fit every screen", async ({ page, player }) => {
  await player.play();
  for (const [width, height] of [
    [320, 568],
    [390, 664],
    [430, 745],
    [844, 390],
    [768, 1024],
    [1024, 768],
    [1366, 650],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(page.locator("#game-board")).toBeInViewport({ ratio: 0.999 });
    await expect(player.button("Resign")).toBeInViewport({ ratio: 0.999 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const board = await page.locator("#game-board").boundingBox();
    expect(board.width).toBeCloseTo(board.height, 0);
    expect(board.width).toBeLessThanOrEqual(560);
    if (width < height || width > 1200) expect(board.x + board.width / 2).toBeCloseTo(width / 2, 0);
  }
});
