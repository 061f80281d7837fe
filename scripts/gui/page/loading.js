/**
 * @file Completes the page's markup, and says when one of its files fails to arrive.
 * It imports nothing and has its own tag in index.html, so that it runs when main.js cannot.
 */

/**
 * Not in the banner, which the engine clears when it connects. It never settles, since no screen
 * can start on half a page.
 * @param {string} cause
 * @returns {Promise<never>}
 */
export function giveUp(cause) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("load-failure"));
  notice.hidden = false;
  notice.textContent = `The page did not load: ${cause}. Your games are safe; reload to try again.`;
  document.getElementById("loading")?.remove();
  return new Promise(() => {});
}

/** @param {Element} place */
async function loadPart(place) {
  const file = String(place.getAttribute("data-part"));
  const missing = () => giveUp(`${file} did not arrive`);
  const response = await fetch(file).catch(missing);
  if (!response.ok) await giveUp(`${file} gave status ${response.status}`);
  place.outerHTML = await response.text().catch(missing);
}

/** Replaces each element that has a `data-part` with that file of the page's own markup. */
export async function loadParts() {
  await Promise.all([...document.querySelectorAll("[data-part]")].map(loadPart));
}

// A tag hears of any of its imports that fails, but not which.
document
  .querySelector('script[src="main.js"]')
  ?.addEventListener("error", () => giveUp("a script did not arrive"));
