import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { FOLDER } from "./site.js";
import { ENGINE, expect, Player, saveGame, test } from "./support.js";
import { ask, bench, figure, startEngine } from "./web-engine.js";

const REPLY = /^2\d-\d\d$/;
const RUSSIAN_MASTER = {
  variant: "russian",
  level: "master",
  thinkingTime: 100,
  player: "black",
  moves: [],
};

test.use({ flags: [], serviceWorkers: "allow" });

async function cached(page) {
  await expect(page.locator("#offline-status")).toHaveText("Ready for use offline.");
}

/** The files of a later version, whose engine has another title and whose database is newer. */
async function nextVersion(site) {
  const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");
  const [engine, page, worker] = await Promise.all(
    ["engine.wasm", "index.html", "service-worker.js"].map((path) => site.read(path)),
  );
  const text = engine.toString("latin1").replaceAll("English checkers", "English draughts");
  const nextEngine = Buffer.from(text, "latin1");
  const [, script] = `${page}`.match(/<script type="module">(.*)<\/script>/s);
  const nextScript = script.replace(/(indexedDB\.open\("crownhead",)\w+/, "$199");
  const [, version] = `${worker}`.match(/"version": "(\w+)"/);
  const renewed = (file) =>
    `${file}`
      .replace(script, () => nextScript)
      .replace(hash(script), hash(nextScript))
      .replace(hash(engine), hash(nextEngine))
      .replace(version, "the-next-version");
  return {
    "service-worker.js": renewed(worker),
    "engine.wasm": nextEngine,
    "index.html": renewed(page),
  };
}

/** How the browser's next attempt at an update ends. */
function tryUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    // An update that joins the page's own look may have begun before the change.
    while (!registration.installing) await registration.update();
    const { installing } = registration;
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
}

test("the engine gives the native node count", async ({ page, player }) => {
  await player.button("Play").waitFor();
  await startEngine(page);
  const native = JSON.parse(execFileSync(ENGINE, ["bench", "--depth", "18", "--json"]));
  expect((await bench(page, 18)).nodes).toBe(native.nodes);
});

test("an endless search or review leaves the page free, and stops", async ({ page, player }) => {
  await startEngine(page);
  await ask(page, ["go infinite"], "info depth 12");
  await player.play("Easy");
  expect((await ask(page, ["stop"], "bestmove")).at(-1)).toMatch(/^bestmove \d+-\d+/);
  await ask(
    page,
    ["position startpos moves 11-15", 'review {"nodes":999999999}', "stop"],
    "review",
  );
  expect(await ask(page, ["position fen nonsense"], "info")).toEqual([
    expect.stringContaining("info string error"),
  ]);
});

test("English loads in under 2 MB, and its book and other weights when they are needed", async ({
  page,
  player,
  server,
}) => {
  await cached(page);
  await player.play("Master");
  await player.ready();
  const loaded = [...server.served.keys()];
  const sizes = [...server.served.values()].map((bytes) => gzipSync(bytes ?? "").length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2_000_000);
  await player.move(9, 13);
  await expect(player.moves).toHaveText(["9-13", REPLY]);
  const later = [...server.served.keys()].filter((path) => !loaded.includes(path));
  expect(later).toEqual(["books/english.book"]);
  expect(loaded.filter((path) => path.includes("weights"))).toEqual([]);

  const commands = ["setoption name Variant value russian", "go depth 10"];
  const input = `${commands.join("\n")}\n`;
  const native = execFileSync(ENGINE, { input, encoding: "utf8" }).trim().split("\n");
  await startEngine(page);
  expect(figure(await ask(page, commands, "bestmove"), "nodes")).toBe(figure(native, "nodes"));
  expect(server.served.get("weights/russian.weights")).toBeTruthy();
});

test("it can be installed, and plays with the server switched off @chromium", async ({
  context,
  page,
  player,
  server,
}) => {
  await cached(page);
  const manifest = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  expect(manifest.errors).toEqual([]);
  for (const { src } of JSON.parse(manifest.data).icons)
    expect(server.served.get(src)).toBeTruthy();

  await server.stop();
  await page.goto(`${server.url}?again`);
  await player.play("Master");
  await player.move(9, 13);
  await expect(player.moves).toHaveText(["9-13", REPLY]);

  await saveGame(page, RUSSIAN_MASTER);
  await expect(player.moves).toHaveCount(1);
  await expect(player.notice).toContainText("hand-written evaluation");
});

test("a new engine and storage version come in whole, and the games are kept", async ({
  context,
  page,
  player,
  server,
}) => {
  await cached(page);
  await player.play("Second person");
  await player.playMoves("9-13");
  const next = await nextVersion(server);
  for (const late of ["engine.wasm", "index.html"]) {
    server.changes = new Map(Object.entries(next).filter(([path]) => path !== late));
    await page.evaluate(() =>
      caches.delete(`crownhead ${location.href.split("#")[0]} the-next-version`),
    );
    expect(await tryUpdate(page), `without ${late}`).toBe("redundant");
  }

  const second = new Player(await context.newPage());
  await second.page.goto(`${server.url}#games`);
  await expect(second.games).toContainText("English checkers");
  server.changes = new Map(Object.entries(next));
  await page.bringToFront();
  await page.reload();
  await expect(player.notice).toContainText("A new version is ready");
  await expect(page.locator("#game-rules")).toContainText("English checkers");
  await player.button("Update").click();
  await expect(page.locator("#game-rules")).toContainText("English draughts");
  await expect(second.games).toContainText("English draughts");
  await player.playMoves("24-20");
  await expect(player.moves).toHaveText(["9-13", "24-20"]);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([
    { name: "crownhead", version: 99 },
  ]);
  await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("a first visit shows its progress, refuses a mixture, and gets ready after a break", async ({
  page,
  server,
}) => {
  let finish;
  server.changes.set("engine.wasm", (response, bytes) => {
    response.write(bytes.subarray(0, bytes.length / 2));
    finish = () => response.end("of another version");
  });
  await page.goto(server.url);
  await expect(page.getByText("Loading the engine")).toBeVisible();
  await expect(page.locator("#load-progress")).toHaveAttribute("value", /^0\.[45]/);
  finish();
  await expect(page.locator("#load-failure")).toContainText("the site has the wrong engine.wasm");

  server.changes = new Map([["icon-512.png", (response) => response.destroy()]]);
  await page.reload();
  await expect(page.locator("#offline-status")).toContainText("Not ready for use offline");
  server.changes.clear();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await cached(page);
});

for (const [fault, answer] of [
  ["fails", (response) => response.writeHead(404).end()],
  ["hangs", () => {}],
]) {
  test(`the master says what it plays with when its network's download ${fault}`, async ({
    page,
    player,
    server,
  }) => {
    await cached(page);
    server.changes.set("weights/russian.weights", answer);
    await saveGame(page, RUSSIAN_MASTER);
    await expect(player.moves).toHaveCount(1);
    await expect(player.notice).toContainText("using a weaker, hand-written evaluation");
    if (fault === "hangs") return;
    server.changes.clear();
    await expect(async () => {
      await player.button("Hint").click();
      await expect(player.notice).toHaveCount(0, { timeout: 2000 });
    }).toPass();
  });
}

test("crownhead.html plays, analyses and remembers with no server @quick", async ({
  page,
}, info) => {
  const file = info.outputPath("a copy.html");
  copyFileSync(join(FOLDER, "crownhead.html"), file);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  const player = new Player(page);
  await page.locator("#variant").selectOption("international");
  await player.play("Master", "Black");
  await expect(player.moves).toHaveCount(1);
  await expect(player.notice).toHaveCount(0);
  await page.reload();
  await player.study({ analysis: true });
  await expect(page.locator("#analysis-depth")).toContainText(/depth (1[2-9]|2\d)/);
  await player.enter("11-15");
  await expect(page.locator("#analysis-depth")).toContainText(/White to move · depth/);
  await expect(player.toast).toHaveCount(0);
  await player.myGames();
  await expect(player.games.last()).toContainText("Crownhead Master – Player");
  expect(faults).toEqual([]);
});
