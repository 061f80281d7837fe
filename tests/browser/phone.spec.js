import { BLUNDERED, expect, FORK, ONE_JUMP_TO_WIN, PHONE, test } from "./support.js";

test.use(PHONE);

const PHONES = [
  [320, 568],
  [390, 664],
  [430, 745],
  [667, 320],
  [844, 390],
  [932, 430],
];
const SCREENS = [...PHONES, [768, 1024], [1024, 768], [1366, 650], [1920, 1080]];

/** Whether nothing lies over any part of an element, once it is on the screen. */
function isUncovered(locator) {
  return locator.evaluate((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const points = [left + 9, right - 9].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]));
    const above = points.map((point) => document.elementFromPoint(...point));
    return above.every((found) => found === null || node.contains(found));
  });
}

async function centreOf(locator) {
  await locator.evaluate((node) => node.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const scrollFrom = (page, { x, y }) => swipe(page, { x, y }, { x, y: y - 80 });

/** A real finger's events, which Playwright's own touchscreen offers only for taps. */
async function swipe(page, from, to, whileResting = () => {}) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await whileResting();
  await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  // A finger that lifts while moving flings the page, which then slides under the next touch.
  await page.waitForTimeout(150);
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
  for (const [width, height] of SCREENS) {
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

test("a review's board, verdict and buttons fit every phone together", async ({ page, player }) => {
  await player.study({ analysis: true });
  await player.square(11).tap();
  await player.square(15).tap();
  await player.button("Back").tap();
  await player.expectPiece(15, "empty");
  const move = page.locator(".line .step").first();
  await expect(move).toHaveCSS("min-height", "44px");
  await page.keyboard.press("a");
  await player.paste(BLUNDERED);
  await expect(player.mainLine).toHaveCount(6);
  await player.button("Review this game").tap();
  await expect(page.locator("#review-reason")).toContainText("Better was");
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    const review = width < 1000 ? ["#review-next", "#review-move", "#review-reason"] : [];
    for (const id of ["#study-board", "#study-next", ...review]) {
      await expect(page.locator(id), `${id} at ${width}`).toBeInViewport({ ratio: 0.999 });
    }
    for (const id of ["#graph", "#study-share"]) {
      await centreOf(page.locator(id));
      expect(await isUncovered(page.locator(id)), `${id} at ${width}`).toBe(true);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("nothing covers the intro's lists, and the largest classic board fits", async ({
  page,
  player,
}) => {
  await player.set("Board size", "Classic");
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect(player.button("Play")).toBeInViewport({ ratio: 1 });
    for (const id of ["#variant", "#levels"])
      expect(await isUncovered(page.locator(id))).toBe(true);
  }
  await player.openCustom();
  await page.getByRole("slider", { name: "Board size" }).fill("12");
  await expect(page.locator("#custom-board .square")).toHaveCount(144);
  for (const [width, height] of PHONES) {
    await page.setViewportSize({ width, height });
    const board = await page.locator("#custom-board").boundingBox();
    const form = await page.locator("#setup").boundingBox();
    expect(board.x + board.width).toBeLessThanOrEqual(width > height ? form.x : width);
    expect(board.height).toBeLessThan(height);
  }
});

test.describe("at a person's pace", () => {
  test.use({ realPauses: true, viewport: { width: 390, height: 600 } });

  test("a scroll changes nothing, wherever it starts", async ({ page, player }) => {
    const skill = page.locator("#skill");
    await player.radio("Master").check();
    await scrollFrom(page, await centreOf(skill));
    await expect(skill).toHaveValue("20");
    const { x, y } = await centreOf(skill);
    await swipe(page, { x, y }, { x: x - 40, y });
    await expect(page.locator("#skill-value")).toHaveText(/^\d of 20$/);

    await player.openCustom("Second person");
    for (const square of [22, 15]) await scrollFrom(page, await centreOf(player.square(square)));
    await expect(player.button("Undo")).toBeDisabled();
    const lifted = () => page.locator(".piece.held").waitFor();
    await swipe(page, await centreOf(player.square(22)), await player.centre(14), lifted);
    await player.expectPiece(14, "red man");

    await player.button("Start game").tap();
    await player.square(9).tap();
    await scrollFrom(page, await centreOf(player.square(18)));
    await player.expectPiece(9, "black man, selected");

    await player.link("Crownhead").tap();
    await player.study();
    await player.paste(BLUNDERED);
    await expect(player.mainLine).toHaveCount(6);
    await player.button("Review this game").tap();
    await expect(page.locator("#review-move")).toContainText("1. 8-12");
    await scrollFrom(page, await centreOf(page.locator("#graph")));
    await expect(page.locator("#graph-move")).toHaveValue("1");
    await page.locator("#graph").tap();
    await expect(page.locator("#review-move")).toContainText("2. 12×19");
  });

  test("a double tap on the winning square presses nothing", async ({ page, player }) => {
    await player.playFrom(ONE_JUMP_TO_WIN, "Easy");
    // The second tap would come within a moment, so this looks as soon as the result appears.
    const target = page.evaluate(async () => {
      const result = document.getElementById("result");
      await new Promise((resolve) => {
        const watched = { attributeFilter: ["hidden"] };
        new MutationObserver(() => result.hidden || resolve()).observe(result, watched);
      });
      const { x, y, width, height } = document.getElementById("rematch").getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).closest("[id]").id;
    });
    await player.move(14, 23);
    expect(await target).toBe("game-board");
    await player.button("Rematch").tap();
    await player.expectPiece(18, "red man");
  });
});
