// Measures the WebAssembly engine beside the native one, in turns: node web-speed.js [ROUNDS]

import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { Site } from "./site.js";
import { ENGINE } from "./support.js";
import { ask, bench, startEngine } from "./web-engine.js";

const BENCH_DEPTH = 28;

function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The longest gap between frames during a search, and then how long `stop` takes. */
async function watchAndStop() {
  let longestFrame = 0;
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 20; frame++) {
    const now = await new Promise(requestAnimationFrame);
    longestFrame = Math.max(longestFrame, now - last);
    last = now;
  }
  const asked = performance.now();
  await window.engine.ask(["stop"], "bestmove");
  return { longestFrame, stop: performance.now() - asked };
}

const site = await new Site().start([]);
const browser = await chromium.launch(config.use.launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  const sizes = [...site.served.values()].map((bytes) => gzipSync(bytes ?? "").length);
  console.log(`first visit: ${sizes.reduce((a, b) => a + b)} bytes with gzip`);
  await startEngine(page);

  const shares = [];
  for (let round = 0; round < Number(process.argv[2] ?? 5); round++) {
    const native = JSON.parse(execFileSync(ENGINE, ["bench", "--json"]));
    const web = await bench(page, BENCH_DEPTH);
    if (web.nodes !== native.nodes) throw new Error(`${web.nodes} nodes, not ${native.nodes}`);
    shares.push(native.seconds / web.seconds);
  }
  console.log(`the native signature, at ${(100 * median(shares)).toFixed(0)}% of native speed`);

  const delays = [];
  for (let round = 0; round < 20; round++) {
    await ask(page, ["position startpos", "go infinite"], "info depth 5");
    delays.push(await page.evaluate(watchAndStop));
  }
  for (const key of ["stop", "longestFrame"]) {
    const values = delays.map((delay) => delay[key]);
    console.log(
      `${key}: ${median(values).toFixed(1)} ms, at worst ${Math.max(...values).toFixed(1)}`,
    );
  }
} finally {
  await browser.close();
  await site.stop();
}
