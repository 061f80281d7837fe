// Uses the page in WebKit, in each of the three ways that it runs. Playwright drives only its own
// build of WebKit, so this goes through the system's WebDriver. scripts/test-browsers runs it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { FOLDER, Site } from "./site.js";
import { BLUNDERED, Bridge } from "./support.js";

const WAIT_MS = 60_000;

const WAYS = {
  "through the bridge": () => new Bridge().start([]),
  "on a site": () => new Site().start([]),
  "from one file": () => ({ url: pathToFileURL(join(FOLDER, "crownhead.html")).href, stop() {} }),
};

async function startBrowser(context) {
  const port = await findFreePort("127.0.0.1");
  const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`]);
  const address = `http://127.0.0.1:${port}`;
  let browser;
  context.after(async () => {
    await browser?.quit();
    driver.kill();
  });
  await waitForServer(address, WAIT_MS);
  const wanted = { browserName: "MiniBrowser" };
  browser = await new Builder().usingServer(address).withCapabilities(wanted).build();
  return browser;
}

for (const [way, start] of Object.entries(WAYS)) {
  test(`a game is played and kept, and another analysed and reviewed, ${way}`, async (context) => {
    const server = await start();
    context.after(() => server.stop());
    const browser = await startBrowser(context);
    const find = (css) => browser.wait(until.elementLocated(By.css(css)), WAIT_MS, css);
    const click = async (...all) => {
      for (const css of all) await (await find(css)).click();
    };
    const shows = async (css, text) =>
      browser.wait(until.elementTextMatches(await find(css), text), WAIT_MS, css);

    await browser.get(server.url);
    await click('[data-screen] [name="level"][value="master"]', "#play");
    const square = (number) => `#game[data-phase="player"] [data-square="${number}"]`;
    await click(square(9), square(13));
    await find('#moves [value="2"]');
    await browser.navigate().refresh();
    await shows("#moves", /9-13\s*2\d-\d\d/);

    await browser.get(`${server.url}#study`);
    await browser.executeScript(() => {
      window.told = [];
      const note = ([{ target }]) => window.told.push(target.textContent);
      new MutationObserver(note).observe(document.getElementById("toasts"), { childList: true });
    });
    await shows("#analysis-depth", /depth (1[2-9]|2\d)/);
    await click("#study-open");
    await (await find("#opener-text")).sendKeys(BLUNDERED);
    await click("#opener-read", "#study-review:enabled");
    await shows("#review-move", /8-12: The losing move/);

    await click("#open-games");
    await shows("#games-list", /Ada – Grace.*Reviewed.*Crownhead Master.*Unfinished/s);
    assert.doesNotMatch(await browser.executeScript("return window.told.join()"), /stopped/);
    assert.deepEqual(await browser.findElements(By.css("#notices .notice")), []);
  });
}
