import { Bridge, expect, Player, saveGame, test } from "./support.js";

/** Holds back the engine's first move, and all that follows it, until `release` is called. */
async function delayFirstMove(page) {
  const held = [];
  const delay = { held, release: null };
  await page.routeWebSocket("**/engine", (socket) => {
    let released = false;
    socket.connectToServer().onMessage((line) => {
      if (!released && (held.length > 0 || line.startsWith("bestmove"))) held.push(line);
      else socket.send(line);
    });
    delay.release = () => {
      released = true;
      for (const line of held) socket.send(line);
    };
  });
  await page.reload();
  return delay;
}

test("an engine killed in mid-game is replaced, idle or thinking", async ({
  server,
  page,
  player,
}) => {
  // The book has no reply from this start.
  const start = { fen: "B:W21-31:B1-12", moves: [], player: "black" };
  await saveGame(page, { ...start, level: "master", thinkingTime: 30_000 });
  await player.ready();
  process.kill(server.engines.at(-1), "SIGKILL");
  await expect(player.toast).toContainText("The engine stopped");

  await player.move(9, 13);
  await expect(player.status).toHaveText("Crownhead is thinking…");
  const started = server.engines.length;
  process.kill(server.engines.at(-1), "SIGKILL");
  await expect.poll(() => server.engines.length).toBe(started + 1);
  await expect(player.toast).toContainText("The engine stopped");
  await page.locator("#game-time").selectOption("0.1 s");
  await expect(player.moves).toHaveText(["9-13", /^2\d-\d\d$/]);
});

test("a late answer does not land on an undone move", async ({ page, player }) => {
  const delay = await delayFirstMove(page);
  await player.play("Easy");
  await player.move(9, 13);
  await expect.poll(() => delay.held.length).toBe(1);
  // Easy's pause has begun although its move has not come: the two overlap.
  expect(await page.evaluate(() => window.pauses)).toContain(350);
  await player.button("Undo").click();
  delay.release();
  await player.ready();
  await expect(player.moves).toHaveText(["9-13"]);
  await player.move(12, 16);
  await expect(player.moves).toHaveText(["12-16", /^2\d-\d\d$/]);
});

test("a late answer does not land on a new game", async ({ page, player }) => {
  const delay = await delayFirstMove(page);
  await player.play("Red", "Easy");
  await expect.poll(() => delay.held.length).toBe(1);
  await page.getByRole("link", { name: "New game" }).click();
  await player.radio("Black").check();
  await player.button("Play").click();
  delay.release();
  await player.move(12, 16);
  await expect(player.moves).toHaveText(["12-16", /^2\d-\d\d$/]);
});

test("the game waits while the bridge is away, then goes on", async ({ server, page, player }) => {
  await player.play("Easy");
  await player.ready();
  await server.stop();
  await player.move(9, 13);
  await expect(page.getByRole("alert")).toContainText("Is it still running?");
  const again = await new Bridge().start(["--port", new URL(server.url).port]);
  try {
    await expect(player.moves).toHaveText(["9-13", /^2\d-\d\d$/]);
    await expect(page.locator("#banner")).toBeEmpty();
  } finally {
    await again.stop();
  }
});

test.describe("with a token and two tabs at most", () => {
  test.use({ flags: ["--host", "127.0.0.1", "--max-tabs", "2"] });

  test("each tab keeps its own game, and one too many waits its turn", async ({
    server,
    context,
    page,
    player,
  }) => {
    const openTab = async () => {
      const tab = await context.newPage();
      await tab.goto(server.url);
      return new Player(tab);
    };
    await player.play("Second person");
    await player.move(9, 13);
    await expect(player.moves).toHaveCount(1);
    const second = await openTab();
    await second.play();
    await second.move(12, 16);
    await expect(second.moves).toHaveCount(1);

    const third = await openTab();
    await expect(third.page.getByRole("alert")).toContainText("the limit is 2");
    await second.page.close();
    await third.page.getByRole("link", { name: "Continue your game" }).click();
    await expect(third.moves).toHaveText(["12-16"]);
    await page.reload();
    await expect(player.moves).toHaveText(["9-13"]);
  });
});
