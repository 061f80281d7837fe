/** @file Starts the page, and shows the screen that the address names. */

import { isStudyInAddress, screenInAddress } from "./address.js";
import { loadApp } from "./app.js";
import { pieceImage } from "./dom.js";
import { standsAlone } from "./engine/engine.js";
import { loadParts } from "./loading.js";
import { keepOffline } from "./offline.js";
import { CustomScreen } from "./screens/custom.js";
import { GameScreen } from "./screens/game.js";
import { IntroScreen } from "./screens/intro.js";
import { PuzzleScreen } from "./screens/puzzles.js";
import { StudyScreen } from "./screens/study.js";
import { setUpSettings } from "./settings.js";
import { colourName } from "./text.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {() => void} draw
 */

/** @type {Screen | undefined} */
let current;
setUpSettings(() => current?.draw());

if (standsAlone) await keepOffline();
await Promise.all([loadApp(), loadParts()]);
for (const node of document.querySelectorAll("[data-disc]")) {
  const [side, kind] = String(node.getAttribute("data-disc")).split(" ");
  node.prepend(pieceImage(side, kind === "king"));
}

const editor = new CustomScreen();
/** @type {Record<string, Screen>} */
const screens = {
  intro: new IntroScreen(),
  game: new GameScreen(),
  custom: editor,
  edit: editor,
  study: new StudyScreen(),
  puzzles: new PuzzleScreen(),
};

function showScreen() {
  const first = !current;
  current?.leave();
  current?.root.classList.remove("ready");
  const named = screenInAddress();
  current = screens[Object.hasOwn(screens, named) ? named : "intro"];
  for (const screen of Object.values(screens)) screen.root.hidden = screen !== current;
  document.body.dataset.screen = current.root.id;
  document.body.dataset.colours = isStudyInAddress() ? "study" : "casual";
  for (const name of document.querySelectorAll(".white-name")) {
    name.textContent = colourName("white");
  }
  if (!first) current.root.focus({ preventScroll: true });
  window.scrollTo(0, 0);
  current.enter();
}

window.addEventListener("hashchange", showScreen);
showScreen();
