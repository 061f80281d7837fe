/** @file Starts the page, and shows the screen that the address names. */

/** @import { Ballot, Variant } from "./engine/types.js" */
/** @import { GameRecord } from "./game/record.js" */
/** @import { Visit } from "./screens/study.js" */

import { isStudyInAddress, screenInAddress } from "./address.js";
import { Engine } from "./engine/engine.js";
import { bridgeTransport } from "./engine/transport.js";
import { workerTransport } from "./engine/worker-transport.js";
import { progress, savedGame } from "./game/record.js";
import { loadParts } from "./loading.js";
import { banner, toast } from "./notices.js";
import { keepOffline } from "./offline.js";
import { CustomScreen } from "./screens/custom.js";
import { GameScreen } from "./screens/game.js";
import { IntroScreen } from "./screens/intro.js";
import { PuzzleScreen } from "./screens/puzzles.js";
import { setUpSettings } from "./screens/settings.js";
import { setUpShare } from "./screens/share.js";
import { StudyScreen } from "./screens/study.js";
import { colourName, useColours } from "./text.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {() => void} draw
 *
 * @typedef {object} App  What every screen may use.
 * @property {Engine} engine
 * @property {Variant[]} variants
 * @property {Ballot[]} ballots
 * @property {() => boolean} isUnlocked
 * @property {(screen: string) => void} go
 * @property {() => void} turnAway  Leaves a screen that cannot be shown, and forgets the visit.
 * @property {(game: GameRecord) => void} play
 * @property {(visit: Visit) => void} study
 */

/** @type {Screen | undefined} */
let current;
setUpSettings(() => current?.draw());
setUpShare();

/** A folder from scripts/web has no bridge behind it. */
const standsAlone = document.querySelector('meta[name="engine"][content="worker"]') !== null;
if (standsAlone) await keepOffline();

const engine = new Engine(standsAlone ? workerTransport : bridgeTransport, {
  onRestart: () => toast("The engine stopped. A new one carries on from the same position."),
  onProblem: (problem) => banner(problem && `${problem} Your game is safe; trying again…`),
});
/** @type {Promise<{unlock?: boolean}>} The page can do without it. */
const configured = fetch("config.json")
  .then((response) => response.json())
  .catch(() => ({}));
const [variants, ballots, config] = await Promise.all([
  engine.ask("variants"),
  engine.ask("ballots"),
  configured,
  loadParts(),
]);

/** @type {App} */
const app = {
  engine,
  variants,
  ballots,
  isUnlocked: () => config.unlock || progress.value.finishedOne,
  go(screen) {
    if (location.hash !== `#${screen}`) history.pushState(null, "", `#${screen}`);
    showScreen();
  },
  turnAway() {
    history.replaceState(null, "", "#intro");
    showScreen();
  },
  play(game) {
    savedGame.update(game);
    app.go("game");
  },
  study(visit) {
    study.expect(visit);
    app.go("study");
  },
};

const intro = new IntroScreen(app);
const editor = new CustomScreen(app);
const study = new StudyScreen(app);
/** @type {Map<string, Screen>} */
const screens = new Map();
screens
  .set("intro", intro)
  .set("game", new GameScreen(app))
  .set("custom", editor)
  .set("edit", editor)
  .set("study", study)
  .set("puzzles", new PuzzleScreen(app));

function showColours() {
  const set = isStudyInAddress() ? "study" : "casual";
  useColours(set);
  document.body.dataset.colours = set;
  for (const name of document.querySelectorAll(".white-name")) {
    name.textContent = colourName("white");
  }
}

function showScreen() {
  const first = !current;
  current?.leave();
  current = screens.get(screenInAddress()) ?? intro;
  for (const screen of screens.values()) screen.root.hidden = screen !== current;
  document.body.dataset.screen = current.root.id;
  showColours();
  if (!first) current.root.focus({ preventScroll: true });
  window.scrollTo(0, 0);
  current.enter();
}

window.addEventListener("hashchange", showScreen);
showScreen();
