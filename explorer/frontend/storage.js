// What the browser keeps for us. A page embedded in another site may be denied storage.
/** @import { Work } from "./types.js" */

/** @type {Map<string, Work>} For when storage is denied or full. */
const unsaved = new Map();

/**
 * What was last done on a board in this tab, which outlasts other views and a reload.
 * @param {string} board
 * @returns {Work | null}
 */
export function savedWork(board) {
  try {
    return unsaved.get(board) ?? JSON.parse(sessionStorage.getItem(`solar-${board}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} board
 * @param {Work} work
 */
export function saveWork(board, work) {
  try {
    sessionStorage.setItem(`solar-${board}`, JSON.stringify(work));
    unsaved.delete(board);
  } catch {
    unsaved.set(board, work);
  }
}

/** A random name for this browser, by which the server shares out its memory. */
export function visitor() {
  try {
    localStorage.solarExplorer ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    return localStorage.solarExplorer;
  } catch {
    return "";
  }
}
