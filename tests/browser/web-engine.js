import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support.js";

/** Gives the page `engine.ask(commands, lastWord)`, on a WebAssembly engine of its own. */
export function startEngine(page) {
  return page.evaluate(async () => {
    const { workerTransport } = await import("./source/engine/worker-transport.js");
    let hear = () => {};
    const connection = workerTransport({ onLine: (line) => hear(line), onClose: () => {} });
    window.engine = {
      send: connection.send,
      ask: (commands, lastWord) =>
        new Promise((resolve) => {
          const lines = [];
          hear = (line) => {
            lines.push(line);
            if (line.startsWith(lastWord)) resolve(lines);
          };
          for (const command of commands) connection.send(command);
        }),
    };
  });
}

export function ask(page, commands, lastWord) {
  return page.evaluate((words) => window.engine.ask(...words), [commands, lastWord]);
}

/** A figure of the last `info` line. */
export function figure(lines, name) {
  return Number(lines.at(-2).match(` ${name} (\\d+)`)[1]);
}

/** What `crownhead bench --depth DEPTH` does, through the protocol. */
export async function bench(page, depth) {
  const fens = readFileSync(join(ROOT, "positions/bench.fen"), "utf8").match(/^[BW]:\S+/gm);
  const total = { nodes: 0, seconds: 0 };
  await ask(page, ["setoption name Hash value 16", "isready"], "readyok");
  for (const fen of fens) {
    const commands = ["ucinewgame", `position fen ${fen}`, `go depth ${depth}`];
    const lines = await ask(page, commands, "bestmove");
    total.nodes += figure(lines, "nodes");
    total.seconds += figure(lines, "time") / 1000;
  }
  return total;
}
