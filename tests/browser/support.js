import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { Site } from "./site.js";

export { expect };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ENGINE = resolve(process.env.CROWNHEAD ?? join(ROOT, "build/crownhead"));

const AXE = new URL("node_modules/axe-core/axe.min.js", import.meta.url);

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** English positions, with Black to move. */
export const FORK = "B:W6,14,15,32:B1,4";
export const ONE_JUMP_TO_WIN = "B:W18:B14";

/** Black's first move loses to a shot. */
export const BLUNDERED = `[Black "Ada"] [White "Grace"] [Result "0-1"] [FEN "B:W19,27,31:B5,8,17"]
1. 8-12 {Played at once.} 19-16 2. 12x19 27-23 3. 19x26 31x13 0-1`;

/** The engine's own answer to a protocol command, to compare the page with. */
export function askEngine(command) {
  const answer = execFileSync(ENGINE, { input: `${command}\n`, encoding: "utf8" });
  return JSON.parse(answer.slice(command.length));
}

/** The real bridge and the real engine, which a wrapper makes leave its process id behind. */
export class Bridge {
  /** The user's own endgame databases must not change a result. */
  endgames = "none";

  /** `launcher` is a command that runs another, such as in a network namespace. */
  async start(flags, launcher = []) {
    this.folder = mkdtempSync(join(tmpdir(), "crownhead-"));
    const wrapper = join(this.folder, "engine");
    const script = '#!/bin/sh\necho $$ >> "$0.pids"\nexec "$CROWNHEAD" "$@"\n';
    writeFileSync(wrapper, script, { mode: 0o755 });
    const [program, ...command] = [...launcher, "python3", join(ROOT, "scripts/gui.py")];
    command.push("--no-browser", "--port", "0", "--engine", wrapper, ...flags);
    this.process = spawn(program, command, {
      env: { ...process.env, CROWNHEAD: ENGINE, CROWNHEAD_ENDGAMES: this.endgames },
    });
    let errors = "";
    this.process.stderr.on("data", (text) => {
      errors += text;
    });
    this.exited = once(this.process, "close");
    this.urls = [];
    const lines = createInterface(this.process.stdout).on("line", (line) => this.urls.push(line));
    const announced = once(lines, "line");
    [this.url] = await Promise.race([announced, this.exited.then(() => [])]);
    if (!this.url) throw new Error(`The bridge did not start: ${errors}`);
    return this;
  }

  /** Every engine that it has started, oldest first. */
  get engines() {
    return readFileSync(join(this.folder, "engine.pids"), "utf8").trim().split("\n").map(Number);
  }

  /** Whether another test can use it. If so, it forgets the engines of the last. */
  reuse() {
    if (this.process.killed) return false;
    writeFileSync(join(this.folder, "engine.pids"), "");
    return true;
  }

  async stop() {
    this.process.kill("SIGINT");
    await this.exited;
    rmSync(this.folder, { recursive: true, force: true });
  }
}

const squareSelector = (number) => `main > section:not([hidden]) .square[data-square="${number}"]`;

/** The page, as a player handles it. */
export class Player {
  constructor(page) {
    this.page = page;
    this.status = page.locator("#status");
    this.toast = page.locator(".toast");
    this.moves = page.locator("#moves button");
    this.points = page.locator("#near-player .points");
    this.notice = page.locator("#notices .notice");
    this.games = page.locator("#games-list > li");
    this.mainLine = page.locator("#tree > .step > span");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name) {
    return this.page.getByRole("link", { name });
  }

  radio(name) {
    return this.page.getByRole("radio", { name: new RegExp(`^${name}`) });
  }

  square(number) {
    return this.page.locator(squareSelector(number));
  }

  /** Waits for the square. This is one call to the page, where a locator would make several. */
  centre(number) {
    return this.page.evaluate(async (selector) => {
      for (;;) {
        const square = document.querySelector(selector);
        if (square?.checkVisibility({ visibilityProperty: true })) {
          const { x, y, width, height } = square.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        }
        await new Promise(requestAnimationFrame);
      }
    }, squareSelector(number));
  }

  async click(...squares) {
    for (const number of squares) {
      const { x, y } = await this.centre(number);
      await this.page.mouse.click(x, y);
    }
  }

  async ready() {
    await this.page.locator('#game.ready[data-phase="player"]').waitFor();
  }

  async move(...squares) {
    await this.ready();
    await this.click(...squares);
  }

  /** The numbers of the squares that carry a mark, in order. */
  marked(mark) {
    return this.page.evaluate((selector) => {
      const numbers = [...document.querySelectorAll(selector)].map((node) => node.dataset.square);
      return numbers.map(Number).sort((a, b) => a - b);
    }, `#game-board .${mark}`);
  }

  async expectPiece(number, piece) {
    await expect(this.square(number)).toHaveAccessibleName(new RegExp(`^Square \\w+, ${piece}`));
  }

  /** Picks from the intro screen's radio buttons, then plays. */
  async play(...choices) {
    for (const choice of choices) await this.radio(choice).check();
    await this.button("Play").click();
    await this.page.locator("#game.ready").waitFor();
  }

  async openCustom(...choices) {
    for (const choice of choices) await this.radio(choice).check();
    await this.page.getByRole("button", { name: "Custom board" }).click();
    await expect(this.button("Start game")).toBeEnabled();
  }

  async playFrom(fen, ...choices) {
    await this.openCustom(...choices);
    await this.page.locator("#setup-fen").fill(fen);
    await this.button("Start game").click();
    await this.page.locator("#game.ready").waitFor();
  }

  /** Plays moves such as "11-15" in a game between two people. */
  async playMoves(...moves) {
    for (const move of moves) await this.move(...move.split(/[-x]/));
    await expect(this.page.locator('#moves [aria-current="true"]')).toHaveText(
      moves.at(-1).replaceAll("x", "×"),
    );
  }

  async resign() {
    await this.button("Resign").click();
    await this.page.locator("#confirm-resign").click();
    await this.page.locator("#result").waitFor();
  }

  async myGames() {
    await this.page.locator("#open-games").click();
    await expect(this.page.locator("#games")).toHaveAttribute("aria-busy", "false");
  }

  /** The name and the text of the file that a button downloads. */
  async download(button) {
    const arriving = this.page.waitForEvent("download");
    await button.click();
    const file = await arriving;
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  /** What the Export dialog shows, on one line. */
  async pdn() {
    await this.button("Export").click();
    await this.page.locator("#share").waitFor();
    const pdn = await this.page.locator("#share-pdn").inputValue();
    await this.page.keyboard.press("Escape");
    return pdn.replace(/\s+/g, " ");
  }

  async comment(text) {
    await this.studying();
    await this.page.getByLabel("Comment", { exact: true }).fill(text);
    await this.page.locator("#study").focus();
  }

  /** Live analysis takes a core, so only the tests that look at it have it on. */
  async setAnalysis(on) {
    const saved = JSON.stringify({ version: 1, data: { on } });
    await this.page.evaluate((text) => localStorage.setItem("crownhead.analysis", text), saved);
  }

  async study({ analysis = false } = {}) {
    await this.setAnalysis(analysis);
    await this.page.getByRole("link", { name: "Analysis board" }).click();
    await this.studying();
  }

  async studying() {
    await this.page.locator("#study.ready:not(.busy)").waitFor();
  }

  /** Plays moves such as "11-15" on the analysis board. */
  async enter(...moves) {
    for (const move of moves) {
      await this.studying();
      await this.click(...move.split(/[-x]/));
    }
    await this.studying();
  }

  async paste(text) {
    await this.page.evaluate((pasted) => {
      // Firefox empties the data of a ClipboardEvent that a script has made.
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
      document.body.dispatchEvent(event);
    }, text);
  }

  /** Loads axe-core once for each document, since compiling it costs as much as a scan. */
  async expectAccessible() {
    if (await this.page.evaluate(() => !window.axe)) {
      await this.page.evaluate(readFileSync(AXE, "utf8"));
    }
    const found = await this.page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    });
    expect(found).toEqual([]);
  }

  async set(group, choice) {
    await this.button("Settings").click();
    await this.page.getByRole("group", { name: group }).getByLabel(choice).check();
    await this.page.keyboard.press("Escape");
  }
}

/** Opens a game as if it had been played up to its last move. */
export async function saveGame(page, game) {
  await page.locator("body[data-screen]").waitFor();
  await page.evaluate((data) => {
    const draft = { started: true, ply: data.moves.length, ...data };
    sessionStorage.setItem("crownhead.open.game", JSON.stringify({ version: 1, data: { draft } }));
    history.replaceState(null, "", "#game");
  }, game);
  await page.reload();
}

/** Puts in place what a browser held after the released page had been used. */
export async function storeAsReleased(page, url, name) {
  const stored = JSON.parse(readFileSync(new URL(`released/${name}.json`, import.meta.url)));
  // A file of the same site that runs no script.
  await page.goto(`${url}logo.svg`);
  await page.evaluate(async ({ indexedDB: database, ...areas }) => {
    for (const [area, items] of Object.entries(areas)) {
      window[area].clear();
      for (const [key, text] of Object.entries(items)) window[area].setItem(key, text);
    }
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", resolve));
    await done(indexedDB.deleteDatabase("crownhead"));
    if (!database) return;
    const opening = indexedDB.open("crownhead", database.version);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("items").put(database.items.collection, "collection");
    await done(opening);
    opening.result.close();
  }, stored);
  await page.goto(url);
}

/** The page's pauses are for people to follow a move by. Tests note them, and cut them short. */
function shortenPauses() {
  const wait = window.setTimeout;
  window.pauses = [];
  window.setTimeout = (task, delay) => {
    if (delay < 1000) window.pauses.push(delay);
    return wait(task, delay < 1000 ? delay / 20 : delay);
  };
}

/** The page draws each game's seed, so this makes every game repeat. */
function fixRandom() {
  Math.random = () => 0.37;
}

/** The page asks for a review at full effort. The tests' mistakes are found with far fewer nodes. */
function shortenReviews() {
  window.reviewNodes = 10_000;
  const { stringify } = JSON;
  JSON.stringify = (value, ...rest) => {
    const isReview = value?.tree && Object.keys(value).length === 1;
    return stringify(isReview ? { ...value, nodes: window.reviewNodes } : value, ...rest);
  };
}

export const test = base.extend({
  flags: [["--unlock"], { option: true }],
  transport: ["bridge", { option: true }],
  realPauses: [false, { option: true }],
  // A bridge keeps nothing between tabs, so tests with the same flags share one.
  bridges: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from the pattern
    async ({}, use) => {
      const bridges = new Map();
      await use(bridges);
      for (const bridge of bridges.values()) await bridge.stop();
    },
    { scope: "worker" },
  ],
  server: async ({ bridges, flags, transport }, use) => {
    if (transport === "bridge") {
      const key = flags.join();
      if (!bridges.get(key)?.reuse()) bridges.set(key, await new Bridge().start(flags));
      await use(bridges.get(key));
    } else {
      const site = await new Site().start(flags);
      await use(site);
      await site.stop();
    }
  },
  player: async ({ server, context, page, realPauses }, use) => {
    const errors = [];
    context.on("weberror", (event) => {
      // Firefox counts a failed request as an error of the page.
      const { name, message, stack } = event.error();
      if (!/establish a connection|Failed to load|was interrupted/.test(name + message))
        errors.push(stack);
    });
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    if (!realPauses) await context.addInitScript(shortenPauses);
    await context.addInitScript(fixRandom);
    await context.addInitScript(shortenReviews);
    await page.goto(server.url);
    await use(new Player(page));
    expect(errors).toEqual([]);
  },
});
