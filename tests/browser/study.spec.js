import { BLUNDERED, expect, test } from "./support.js";

const current = (page) => page.locator('#tree [aria-current="true"] > span');

async function openFile(page, buffer) {
  await page.locator("#opener-file").setInputFiles({ name: "games.pdn", mimeType: "", buffer });
}

test.describe("without --unlock", () => {
  test.use({ flags: [] });

  test("live analysis scores every move, and knows the ballot and the databases @quick", async ({
    server,
    page,
    player,
    transport,
  }) => {
    const scores = page.locator("#analysis-moves .worth");
    await player.study({ analysis: true });
    await expect(scores).toHaveText(Array(7).fill(/^[+−]?\d\.\d\d$/));
    await expect(page.locator(".line")).toHaveCount(3);
    await player.enter("12-16", "22-18", "10-14", "24-20");
    await expect(page.locator("#study-ballot")).toHaveText("Ballot 68, White Doctor");

    if (transport === "bridge") {
      process.kill(server.engines.at(-1), "SIGKILL");
      await expect(player.toast).toContainText("The engine stopped");
    }
    await player.paste("W:W19,27,31:B5,12,17");
    await expect(page.locator("#analysis-verdict")).toHaveText("White wins");
    await expect(page.locator(".line").first()).toContainText(/Win.*19-16/);
    await expect(page.locator("#study-board .route")).toHaveCount(1);
    await expect(page.locator("#bar")).toHaveAccessibleName("White expects 100% of the point");
    await page.getByLabel("Lines").selectOption("1 line");
    await expect(scores).toHaveCount(1);
    await page.locator(".line").getByText("27-23").first().click();
    await expect(player.mainLine).toHaveText(["19-16", "12×19", "27-23"]);

    await player.paste("B:WK32:BK1");
    await expect(page.locator("#analysis-depth")).toHaveText("Black to move · database");
    await expect(scores).toHaveText(["Draw"]);
    await page.keyboard.press("a");
    await expect(scores).toHaveCount(0);

    await player.button("Play on").click();
    await expect(player.toast).toContainText("Finish one game");
    await player.button("Edit").click();
    await player.expectPiece(32, "white king");
    await expect(page.locator("#custom")).not.toContainText(/\bred\b/i, { useInnerText: true });
    await player.click(9);
    await player.button("Analyse").click();
    await player.studying();
    await player.expectPiece(9, "black man");
  });
});

test("book moves are marked, and an engine without a book is no fault @bridge", async ({
  page,
  player,
}) => {
  let answer = "book 11-15 9-14";
  await page.routeWebSocket("**/engine", (socket) => {
    const isBook = (line) => /^book\b|unknown command .book/.test(line) || line.endsWith("'book'");
    socket.connectToServer().onMessage((line) => socket.send(isBook(line) ? answer : line));
  });
  await page.reload();
  await player.study({ analysis: true });
  await expect(page.locator(".step:has(.book)")).toHaveText(Array(2).fill(/^(11-15|9-14) book/));
  answer = "info string error: no book";
  await player.enter("9-13");
  await expect(page.locator(".worth")).toHaveCount(7);
  await expect(page.locator(".book")).toHaveCount(0);
});

test("lines are added, promoted, commented, deleted and saved, and survive a reload @page", async ({
  page,
  player,
}) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await player.study();
  await player.enter("11-15", "23-19", "8-11");
  await press("ArrowLeft", "ArrowLeft");
  await player.enter("22-18", "15x22");
  await expect(page.locator(".variation")).toHaveText("1… 22-182. 15×22");
  await page.getByLabel("Comment", { exact: true }).fill("<b>Single</b> Corner\u00a0é");
  await player.button("!?").click();
  await press("ArrowLeft", "ArrowRight");
  await player.button("Promote").click();
  await expect(player.mainLine).toHaveText(["11-15", "22-18", "15×22!?"]);

  await page.reload();
  await expect(current(page)).toHaveText("15×22!?");
  await expect(page.locator("#tree .comment")).toHaveText("<b>Single</b> Corner é");
  await press("ArrowDown");
  await expect(current(page)).toHaveText("23-19");
  await page.locator("#study-board").hover();
  await page.mouse.wheel(0, 100);
  await expect(current(page)).toHaveText("8-11");
  await page.mouse.wheel(0, -100);
  await expect(current(page)).toHaveText("23-19");
  await press("Delete");
  await expect(page.locator(".variation")).toHaveCount(0);
  await press("Control+z", "Control+Shift+Z");
  await expect(page.locator(".variation")).toHaveCount(0);
  await press("u", "Home", "End");
  await player.expectPiece(22, "black man");

  await player.button("Details").click();
  await page.getByRole("textbox", { name: "Black" }).fill('Ada "A"');
  await page.locator("#details-result").selectOption("White wins (0-1)");
  await player.button("Save").click();
  const pdn = await player.pdn();
  expect(pdn).toContain('[Black "Ada \\"A\\""]');
  expect(pdn).toContain('[Result "0-1"]');
  expect(pdn).toContain("1. 11-15 22-18 (1... 23-19 2. 8-11) 2. 15x22!? {<b>Single</b> Corner é}");

  await player.paste("B:W18:B14");
  await expect(player.mainLine).toHaveCount(0);
  await page.reload();
  await player.myGames();
  await page.getByRole("button", { name: 'Ada "A" – ?' }).click();
  await expect(current(page)).toHaveText("15×22!?");
});

test("an annotated game is saved as it was read, and a link opens a position", async ({
  server,
  page,
  player,
}) => {
  const moves =
    "{Start} 1. c3-d4! $14 ({Or} 1. e3-f4 b6-a5 (1... f6-g5 {Sharp})) {After} 1... b6-a5 " +
    '/FEN "B:Wc3:Bf6"/ 2... f6-g5';
  await player.study();
  await player.paste(`[GameType "25"] [Site "Kyiv"] ${moves} *`);
  await expect(player.mainLine).toHaveText(["c3-d4! $14", "b6-a5", "New position", "f6-g5"]);
  const pdn = await player.pdn();
  expect(pdn).toContain('[Site "Kyiv"]');
  expect(pdn).toContain(moves);

  await page.keyboard.press("End");
  await player.studying();
  await player.button("Export").click();
  const link = await page.getByRole("textbox", { name: "Link to the position" }).inputValue();
  await page.goto(`${server.url}?afresh#study?fen=B:W21:B99`);
  await expect(player.toast).toContainText("99");
  await page.goto(link);
  await expect(player.mainLine).toHaveCount(0);
  await expect(page.locator("#study-about")).toContainText("Russian");
  await expect(page.getByRole("button", { name: "Square g5, black man" })).toBeVisible();
  await expect(page.locator("#study-board .piece")).toHaveCount(2);
});

test("a game that was set up keeps its move numbers @page", async ({ page, player }) => {
  await player.study();
  await player.paste('[FEN "W:W27,31,32:B1,17,19"] 31... 27-23 32. 19x26 *');
  await expect(page.locator("#tree")).toHaveText(/31….*27-23.*32\..*19×26/);
  expect(await player.pdn()).toContain("31... 27-23 32. 19x26");
});

test("a link keeps the counters of a Frisian position @page", async ({ server, page, player }) => {
  const link = page.getByRole("textbox", { name: "Link to the position" });
  await player.study();
  await player.paste('[GameType "40"] [FEN "W:WK46,45:B1,2"] 46-41 1-6 41-46 2-7 46-41 7-12 *');
  await expect(player.mainLine).toHaveCount(6);
  await page.keyboard.press("End");
  await player.studying();
  await player.button("Export").click();
  const address = await link.inputValue();
  await page.goto(`${server.url}?afresh`);
  await page.goto(address);
  await expect(player.mainLine).toHaveCount(0);
  await player.studying();
  await expect(page.locator("#study-board .movable")).toHaveCount(1);
});

test("a collection of 20,000 games is searched, and kept over a reload @page", async ({
  page,
  player,
}) => {
  const game = (n) =>
    `[Black "Player ${n}"]\n[White "${n === 19_998 ? "Müller <i>" : "Rival"}"]\n[GameType "21"]\n` +
    `1. 11-15 ${n === 12_345 ? "9-18" : "23-19"} *\n`;
  const rows = page.locator("#collection-list button");
  await player.study();
  await player.button("Open").click();
  const text = Array.from({ length: 20_000 }, (_, i) => game(i + 1)).join("");
  await openFile(page, Buffer.from(text));
  await expect(page.locator("#collection-status")).toHaveText(
    "20,000 games. 1 game cannot be read.",
    { timeout: 120_000 },
  );
  await expect(rows).toHaveCount(50);
  await player.button("Show more").click();
  await expect(rows).toHaveCount(100);
  await page.getByLabel("Search the games").fill("12345");
  await expect(rows).toHaveText([new RegExp(`Line ${4 * 12_345}: .*9-18`)]);

  await page.reload();
  await player.button("Open").click();
  await page.getByLabel("Search the games").fill("MULLER player");
  await expect(rows).toHaveText(["Player 19998 - Müller <i>Game 19998"]);
  await rows.click();
  await expect(page.locator("#study-title")).toHaveText("Player 19998 – Müller <i>");
  await expect(player.mainLine).toHaveText(["11-15", "23-19"]);
});

test("files are dropped or chosen, in any usual encoding; bad ones change nothing", async ({
  page,
  player,
}) => {
  const title = page.locator("#study-title");
  const game = (name) => `[Black "José"]\r\n[White "${name}"]\r\n1. 11-15 *\r\n`;
  await player.study();
  await page.getByRole("link", { name: "New game" }).click();
  // The screen changes a moment after the click, and `evaluate` does not wait for it.
  await expect(page.locator("#intro")).toBeVisible();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.pdn"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    `\ufeff${game("Dropped")}`,
  );
  await expect(title).toHaveText("José – Dropped");
  await openFile(
    page,
    Buffer.from(game("\xd1\xee\xea\xee\xeb\xee\xe2").replace("é", "e"), "latin1"),
  );
  await expect(title).toHaveText("Jose – Соколов");
  await expect(page.getByText("Read as windows-1251.")).toBeVisible();
  await openFile(page, Buffer.from(`[White "Bare"]\n${" ".repeat(100_000)}[Black "José"] 11-15`));
  await expect(title).toHaveText("José – Bare");
  for (const [name, bytes] of Object.entries({
    Latin: Buffer.from(game("Latin"), "latin1"),
    Little: Buffer.from(`\ufeff${game("Little")}`, "utf16le"),
    Big: Buffer.from(`\ufeff${game("Big")}`, "utf16le").swap16(),
  })) {
    await openFile(page, bytes);
    await expect(title).toHaveText(`José – ${name}`);
  }
  for (const [text, why] of [
    [" \n", "There is nothing to read."],
    ["Dear Sir,", "No game or FEN was found."],
    ["B:W21:B99", "99"],
    ["1. 11-15 22-18 2. 9-13 *", "must capture"],
    [`1. 11-15 {${"x".repeat(1_200_000)}} *`, "more than 1 MB"],
  ]) {
    await openFile(page, Buffer.from(text));
    await expect(page.locator("#opener-problem")).toContainText(why);
  }
  await expect(title).toHaveText("José – Big");
  await openFile(page, Buffer.from("# Play 11-15\r\nB:W21-32:B\r\n1-4\r\n"));
  await expect(page.locator("#study-board .piece")).toHaveCount(16);
});

test("a review finds the losing move, which can be tried again", async ({ page, player }) => {
  await player.study();
  await player.paste(BLUNDERED);
  await expect(player.mainLine).toHaveCount(6);
  await player.button("Review this game").click();
  await expect(page.locator("#review-move")).toHaveText("1. 8-12: The losing move");
  await expect(page.locator("#review-reason")).toHaveText(/starting 19-16\. Better was \d/);
  await expect(current(page)).toHaveText("8-12??");
  await expect(page.locator("#tree .comment").first()).toContainText("Played at once.");
  await expect(page.locator(".variation")).not.toHaveCount(0);
  await expect(page.locator("#review-tally tr").first()).toHaveText(/^Black\d+%001$/);

  await page.reload();
  await expect(page.locator("#graph")).toBeVisible();
  await expect(page.locator("body")).not.toContainText(/\bred\b/i, { useInnerText: true });
  await player.expectPiece(31, "white man");
  await expect(page.locator("#study-board .disc.white").first()).toHaveCSS("--face", "#f8f4ea");
  const { width } = await page.locator("#graph").boundingBox();
  await page.locator("#graph").click({ position: { x: (4 * width) / 6, y: 50 } });
  await expect(current(page)).toHaveText(/^27-23/);
  await expect(player.button("Try again")).toBeDisabled();
  await player.button("Next mistake").click();
  await player.button("Try again").click();
  await player.ready();
  await player.expectPiece(8, "black man");
  await player.expectPiece(31, "red man");
  await expect(page.locator("#game .board .disc.white").first()).toHaveCSS("--face", "#d2322d");
  await expect(page.locator("#score-note")).toBeVisible();

  await player.move(5, 9);
  await expect(player.moves).toHaveCount(2);
  await player.resign();
  await page.locator("#result-review").click();
  await expect(page.locator("#study-title")).toHaveText("Player – Crownhead Medium");
  await expect(page.locator("#graph-move")).toHaveAttribute("max", "2");

  await player.myGames();
  await expect(player.games).toHaveText([/Medium.*Reviewed/, /Medium.*Finished/, /Ada.*Reviewed/]);
  await player.games.last().getByRole("button", { name: "Open" }).click();
  await expect(page.locator("#review-move")).toHaveText("1. 8-12: The losing move");
});

test("a review that is stopped leaves the game as it was @bridge", async ({ page, player }) => {
  await page.evaluate(() => {
    window.reviewNodes = 999_999_999;
  });
  await player.study();
  await player.enter("11-15", "23-19");
  await player.button("Review this game").click();
  await player.button("Stop").click();
  await player.enter("8-11");
  await expect(player.mainLine).toHaveText(["11-15", "23-19", "8-11"]);
  await expect(page.locator("#review")).toBeHidden();
});

test("a line expands, and plays through @page", async ({ page, player }) => {
  await player.study({ analysis: true });
  await page.getByLabel("Lines").selectOption("1 line");
  await page.locator(".line .step").nth(11).waitFor({ state: "attached" });
  await expect(page.locator(".line .step").nth(11)).not.toBeInViewport();
  await page.getByRole("button", { name: "The whole line" }).click();
  await expect(page.locator(".line .step").nth(11)).toBeInViewport();
  await page.evaluate(() => document.querySelector(".through").click());
  await expect(player.mainLine.last().locator("..")).toHaveAttribute("aria-current", "true");
  expect(await player.mainLine.count()).toBeGreaterThan(4);
  expect(await page.evaluate(() => window.pauses)).toContain(800);
});

test("a FEN says which rules it was given, and chosen rules serve once @page", async ({
  page,
  player,
}) => {
  const about = page.locator("#study-about");
  await player.study();
  await player.paste("W:W45:B6");
  await expect(player.toast).toContainText("read as International");
  await player.button("Open").click();
  await page.locator("#opener-rules").selectOption("russian");
  await openFile(page, Buffer.from("1. 32-28 19-23 *"));
  await expect(page.locator("#opener-problem")).toContainText("because Rules is set so");
  await openFile(page, Buffer.from("W:W21:B1"));
  await expect(about).toContainText("Russian");
  await player.paste("1. 32-28 19-23 *");
  await expect(about).toContainText("International");
  await player.paste(" https://example.org/page/#study?variant=italian&fen=W:W21:B1\n");
  await expect(about).toContainText("Italian");
});
