/**
 * @file Completes the page's markup, and says when one of its files fails to arrive.
 * It imports nothing and has its own tag in index.html, so that it runs when main.js cannot.
 */

/**
 * Not in the banner, which the engine clears when it connects.
 * @param {string} cause
 */
function reportFailure(cause) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("load-failure"));
  notice.hidden = false;
  notice.textContent = `The page did not load: ${cause}. Your game is safe; reload to try again.`;
}

/** Puts the symbol of icons.svg that a `data-icon` names at the front of its element. */
function addIcons() {
  for (const node of document.querySelectorAll("[data-icon]:not(:has(> .icon))")) {
    const use = `<use href="icons.svg#${node.getAttribute("data-icon")}"/>`;
    node.insertAdjacentHTML("afterbegin", `<svg class="icon" aria-hidden="true">${use}</svg>`);
  }
}

/**
 * @param {Element} place
 * @returns {Promise<string | null>}  Why it failed, if it did.
 */
async function loadPart(place) {
  const file = String(place.getAttribute("data-part"));
  try {
    const response = await fetch(file);
    if (!response.ok) return `${file} gave status ${response.status}`;
    place.outerHTML = await response.text();
    return null;
  } catch {
    return `${file} did not arrive`;
  }
}

/**
 * Replaces each element that has a `data-part` with that file of the page's own markup. If one
 * fails, this never settles, since no screen can start on half a page.
 */
export async function loadParts() {
  const places = [...document.querySelectorAll("[data-part]")];
  const failure = (await Promise.all(places.map(loadPart))).find(Boolean);
  if (!failure) return addIcons();
  reportFailure(failure);
  await new Promise(() => {});
}

addIcons();

// A tag hears of any of its imports that fails, but not which.
document
  .querySelector('script[src="main.js"]')
  ?.addEventListener("error", () => reportFailure("a script did not arrive"));
