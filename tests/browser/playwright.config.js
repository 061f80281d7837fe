import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function find(names, setting) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? paths.find(existsSync);
  if (!found) throw new Error(`No ${names[0]}: run tests/browser/install, or set ${setting}.`);
  return found;
}

const CHROMIUM = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** Playwright drives the system's own Firefox through WebDriver BiDi. */
const FIREFOX = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: find(["firefox-esr", "firefox"], "CROWNHEAD_FIREFOX"),
    firefoxUserPrefs: { "network.dns.forceResolve": "127.0.0.1", "ui.prefersReducedMotion": 1 },
  },
};

const BRIDGE = { testIgnore: "web.spec.js" };
const WEB = {
  testMatch: /(play|study|custom|library|web|endgames|solve|openings|variants)\.spec\.js/,
  // @bridge listens in on the bridge, and @page is the same whichever way the engine runs.
  grepInvert: /@bridge|@page/,
  use: { transport: "worker", serviceWorkers: "block" },
};

/** @chromium needs what only its own protocol offers, such as a finger, downloads or media queries. */
const inFirefox = (project) => ({
  ...project,
  grepInvert: [/@chromium|phone\.spec/, project.grepInvert ?? []].flat(),
  use: { ...project.use, ...FIREFOX },
});

export default defineConfig({
  outputDir: process.env.CROWNHEAD_TEST_OUTPUT ?? "../../build/browser-results",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // These only bound a failure. They are long so that a loaded machine never causes one.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "bridge", ...BRIDGE },
    { name: "web", ...WEB },
    { name: "firefox-bridge", ...inFirefox(BRIDGE) },
    { name: "firefox-web", ...inFirefox(WEB) },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    // Drawing animations without a GPU is slow, and axe-core would catch text half faded in.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: find(CHROMIUM, "CROWNHEAD_CHROMIUM"),
      args: [
        "--disable-gpu",
        // No name resolves, so the browser can reach nothing but the server under test.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // No page lives long enough to repay the optimising of its JavaScript.
        "--js-flags=--max-optimized-bytecode-size=0",
      ],
    },
  },
});
