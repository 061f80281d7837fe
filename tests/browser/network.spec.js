import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { Bridge, expect, Player, test } from "./support.js";

const [DESK, PHONE] = ["desk", "phone"].map((name) => `crownhead-${name}-${process.pid}`);
const DESK_ADDRESS = "192.0.2.1";

const ip = (words) => execFileSync("ip", words.split(" "));

/** Two machines on a cable, with no way to any other. */
function connect() {
  ip(`netns add ${PHONE}`);
  ip(`-n ${DESK} link add cable type veth peer name cable netns ${PHONE}`);
  ip(`-n ${DESK} address add ${DESK_ADDRESS}/24 dev cable`);
  ip(`-n ${PHONE} address add 192.0.2.2/24 dev cable`);
  for (const name of [DESK, PHONE]) {
    // Chromium drops its requests when an address appears, as one for IPv6 does after a second.
    ip(`-n ${name} link set cable addrgenmode none`);
    ip(`-n ${name} link set cable up`);
  }
  ip(`-n ${DESK} link set lo up`);
}

test("another machine plays with the token of --host, and only so @chromium", async ({
  playwright,
  launchOptions,
}, info) => {
  const made = spawnSync("ip", ["netns", "add", DESK]).status === 0;
  test.skip(!made, "making a network namespace needs root and iproute2");
  const opened = [];
  try {
    connect();
    const onDesk = async (...flags) => {
      opened.push(await new Bridge().start(flags, ["ip", "netns", "exec", DESK]));
      return opened.at(-1);
    };
    const [shared, own] = [await onDesk("--host"), await onDesk()];
    const executablePath = info.outputPath("browser");
    const script = `#!/bin/sh\nexec ip netns exec ${PHONE} "${launchOptions.executablePath}" "$@"\n`;
    writeFileSync(executablePath, script, { mode: 0o755 });
    const browser = await playwright.chromium.launch({ executablePath, args: ["--disable-gpu"] });
    opened.push({ stop: () => browser.close() });
    const page = await browser.newPage();

    const address = shared.urls.find((url) => url.includes(DESK_ADDRESS));
    expect((await page.goto(new URL("/", address).href)).status()).toBe(403);
    await page.goto(address);
    const player = new Player(page);
    await player.play("Easy");
    await player.move(9, 13);
    await expect(player.moves).toHaveCount(2);
    await page.reload();
    await player.myGames();
    await expect(player.games).toHaveCount(1);
    await expect(page.goto(own.url.replace("127.0.0.1", DESK_ADDRESS))).rejects.toThrow(/REFUSED/);
  } finally {
    for (const each of opened) await each.stop();
    for (const name of [DESK, PHONE]) spawnSync("ip", ["netns", "delete", name]);
  }
});
