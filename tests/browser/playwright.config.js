import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CROWNHEAD_CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error("No Chromium: run tests/browser/install, or set CROWNHEAD_CHROMIUM.");
  return found;
}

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
    { name: "bridge", testIgnore: "web.spec.js" },
    {
      name: "web",
      testMatch: /(play|study|custom|loading|web)\.spec\.js/,
      // @bridge listens in on the bridge, and @page is the same whichever way the engine runs.
      grepInvert: /@bridge|@page/,
      use: { transport: "worker", serviceWorkers: "block" },
    },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    // Drawing animations without a GPU is slow, and axe-core would catch text half faded in.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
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
