/** @file Starts the page, and shows the screen that the address names. */

import { isStudyInAddress, screenInAddress } from "./address.js";
import { loadApp } from "./app.js";
import { byId, icon, pieceImage } from "./dom.js";
import { engineFiles, standsAlone } from "./engine/files.js";
import { guardFocus } from "./focus.js";
import { savedGame } from "./game/record.js";
import { migrate } from "./library/migration.js";
import { settleJournal } from "./library/records.js";
import { giveUp, loadParts } from "./loading.js";
import { keepOffline, switchToWaitingVersion } from "./offline.js";
import { CustomScreen } from "./screens/custom.js";
import { GameScreen } from "./screens/game.js";
import { IntroScreen } from "./screens/intro.js";
import { MyGamesScreen } from "./screens/my-games.js";
import { PracticeScreen } from "./screens/practice.js";
import { PuzzleScreen } from "./screens/puzzles.js";
import { RepertoireScreen } from "./screens/repertoire.js";
import { StudyScreen } from "./screens/study.js";
import { setUpSettings } from "./settings.js";
import { guardSliders } from "./sliders.js";
import { savedStudy } from "./study/work.js";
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

async function startEngine() {
  if (standsAlone) {
    await switchToWaitingVersion();
    /** @param {number} share */
    const showProgress = (share) => byId("load-progress").setAttribute("value", String(share));
    await engineFiles(showProgress).catch((error) => giveUp(error.message));
    keepOffline();
  }
  await loadApp();
}

async function openLibrary() {
  const slots = [savedGame, savedStudy];
  await settleJournal();
  await migrate();
  await Promise.all(slots.map((slot) => slot.restore()));
  // Coming back from another tab, which may have gone on with the same game.
  for (const type of ["focus", "visibilitychange"]) {
    window.addEventListener(type, () => document.hidden || slots.map((slot) => slot.refresh()));
  }
}

function addPictures() {
  for (const node of document.querySelectorAll("[data-icon]")) {
    node.prepend(icon(String(node.getAttribute("data-icon"))));
  }
  for (const node of document.querySelectorAll("[data-disc]")) {
    const [side, kind] = String(node.getAttribute("data-disc")).split(" ");
    node.prepend(pieceImage(side, kind === "king"));
  }
}

await Promise.all([startEngine(), openLibrary(), loadParts().then(addPictures)]);
byId("loading").remove();
guardFocus();
guardSliders();

const editor = new CustomScreen();
/** @type {Record<string, Screen>} */
const screens = {
  intro: new IntroScreen(),
  game: new GameScreen(),
  custom: editor,
  edit: editor,
  study: new StudyScreen(),
  puzzles: new PuzzleScreen(),
  practice: new PracticeScreen(),
  repertoire: new RepertoireScreen(),
  games: new MyGamesScreen(),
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
