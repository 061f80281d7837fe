// The installed JavaScript package. It runs from the folder that the package was installed in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { EngineLost, Refusal, startEngine } from "crownhead";

const SHOT = { fen: "W:W19,27,31:B5,12,17" };
const engine = await startEngine();
after(() => engine.close());

async function all(stream) {
  const values = [];
  for await (const value of stream) values.push(value);
  return values;
}

test("bad input is refused by name, and the engine goes on", async () => {
  await assert.rejects(engine.state({ fen: "W:W99:B1" }), Refusal);
  await assert.rejects(engine.state({ moves: ["11-18"] }), /11-18/);
  await assert.rejects(all(engine.analyse({ variant: "chess" })), /chess/);
  await assert.rejects(engine.readPdn('1. 11-15 *\n\n[GameType "21"] 1. 11-18 *'), /line 3/);
  assert.equal((await engine.legalMoves()).length, 7);
  assert.equal(await engine.bestMove({ fen: "W:W5:B1" }), null);
});

test("a text longer than one request is read whole", async () => {
  const game = `[Event "Müller"] [GameType "25"] 1. c3-d4 {${"😀 ".repeat(20_000)}} *\n\n`;
  const games = await engine.readPdn(game.repeat(6));
  assert.equal(games.length, 6);
  assert.deepEqual(games[5], games[0]);
});

test("an analysis ends by a signal, by the next analysis, and at its time", async () => {
  const stopper = new AbortController();
  for await (const { depth } of engine.analyse({}, { signal: stopper.signal })) {
    assert.ok(depth <= 8);
    if (depth === 8) stopper.abort();
  }
  const first = all(engine.analyse());
  await all(engine.analyse({}, { milliseconds: 50 }));
  await first;
});

test("requests inside the loop are answered, and no depth comes twice", async () => {
  const depths = [];
  for await (const { depth, moves } of engine.analyse({ variant: "russian" }, { depth: 12 })) {
    await engine.state({ variant: "russian", moves });
    depths.push(depth);
  }
  assert.equal(depths.at(-1), 12);
  assert.equal(new Set(depths).size, depths.length);
});

test("a closed engine ends its analysis, and refuses more", async () => {
  const other = await startEngine();
  for await (const _ of other.analyse()) other.close();
  await assert.rejects(other.state(), EngineLost);
});

test("in a browser it analyses and stops", async () => {
  const tests = `${process.env.CROWNHEAD_CHECKOUT}/tests/browser/`;
  const { chromium } = createRequire(tests)("@playwright/test");
  const { launchOptions } = (await import(`${tests}playwright.config.js`)).default.use;
  const server = createServer(async ({ url }, response) => {
    const type = url === "/" ? "text/html" : "text/javascript";
    const body =
      url === "/" ? "" : await readFile(`node_modules/crownhead${url}`).catch(() => null);
    response.writeHead(body === null ? 404 : 200, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const move = await page.evaluate(async (shot) => {
      const own = await (await import("/dist/browser.js")).startEngine();
      for await (const { depth } of own.analyse({ variant: "international" })) if (depth > 5) break;
      return own.bestMove(shot, { milliseconds: 200 });
    }, SHOT);
    assert.equal(move, "19-16");
  } finally {
    await browser.close();
    server.close();
  }
});
