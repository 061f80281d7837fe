import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { ENGINE, expect, test } from "./support.js";
import { ask, bench, figure, startEngine } from "./web-engine.js";

const REPLY = /^2\d-\d\d$/;

test.use({ flags: [], serviceWorkers: "allow" });

async function cached(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** Puts a new version on the host, in which the style sheet has one more rule. */
async function publish(site, rule, { complete = true } = {}) {
  const path = "styles/base.css";
  const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");
  const [before, worker] = [await site.read(path), await site.read("service-worker.js")];
  const after = `${before}${rule}`;
  const next = `${worker}`.replace(hash(before), hash(after)).replace('"version": "', "$&next ");
  site.changes.set("service-worker.js", next);
  if (complete) site.changes.set(path, after);
}

function version(page) {
  return page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--version"));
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

test("English loads in under 2 MB, and other weights when they are needed", async ({
  page,
  player,
  server,
}) => {
  await cached(page);
  await player.play("Master");
  await player.move(9, 13);
  await expect(player.moves).toHaveText(["9-13", REPLY]);
  const sizes = [...server.served.values()].map((bytes) => gzipSync(bytes ?? "").length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2_000_000);
  expect([...server.served.keys()].filter((path) => path.includes("weights"))).toEqual([]);

  const commands = ["setoption name Variant value russian", "go depth 10"];
  const input = `${commands.join("\n")}\n`;
  const native = execFileSync(ENGINE, { input, encoding: "utf8" }).trim().split("\n");
  await startEngine(page);
  expect(figure(await ask(page, commands, "bestmove"), "nodes")).toBe(figure(native, "nodes"));
  expect(server.served.get("weights/russian.weights")).toBeTruthy();
});

test("it can be installed, and plays with the server switched off", async ({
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

  await startEngine(page);
  const lines = await ask(page, ["setoption name Variant value russian", "go depth 3"], "bestmove");
  expect(lines.at(-1)).toMatch(/^bestmove \w3-\w4/);
});

test("a new version comes in at a reload, whole, and the game is kept", async ({
  page,
  player,
  server,
}) => {
  await cached(page);
  await player.play("Second person");
  await player.move(9, 13);
  await expect(player.moves).toHaveText(["9-13"]);
  await page.reload();

  await publish(server, "body { --version: half }", { complete: false });
  const arrival = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    // An update that joins the page's own look may have begun before the change.
    while (!registration.installing) await registration.update();
    const { installing } = registration;
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
  expect(arrival).toBe("redundant");

  server.changes.clear();
  await publish(server, "body { --version: two }");
  await page.reload();
  await expect(player.toast).toContainText("A new version is ready");
  expect(await version(page)).toBe("");
  await page.reload();
  await expect.poll(() => version(page).catch(() => "")).toBe("two");
  await expect(player.moves).toHaveText(["9-13"]);
  await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
});
