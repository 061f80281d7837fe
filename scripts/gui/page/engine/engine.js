/** @file The page's engines: the package's client, with the page's own transports and notices. */

import { banner, toast } from "../notices.js";
import { awaitBook } from "./books.js";
import { Engine } from "./client.js";
import { standsAlone } from "./files.js";
import { bridgeTransport } from "./transport.js";
import { workerTransport } from "./worker-transport.js";

const newEngine = () =>
  new Engine(standsAlone ? workerTransport : bridgeTransport, {
    awaitBook,
    onDown: (why) => banner(`${why} Your game is safe; trying again…`),
    onAnswer: () => banner(""),
    onReplaced: () => toast("The engine stopped. A new one carries on from the same position."),
  });

export const engine = newEngine();

/** The one that holds the explorer's games. A worker that searches may be ended to stop it. */
export const librarian = standsAlone ? newEngine() : engine;
