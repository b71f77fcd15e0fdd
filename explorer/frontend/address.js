/** @import { Data } from "./types.js" */

// Proxies refuse long addresses, so a longer state goes after the #, which is never sent to them.
const MAX_QUERY = 2000;
// Safari throws after 100 changes of address in 30 s. These two allow 90.
const BURST = 30;
const CHANGE_MS = 500;

let paidUntil = 0;
let timer = 0;

/**
 * The state that the page's address gives this board, if any.
 * @param {Data} data
 */
export function linkedState({ board, first }) {
  const query = new URLSearchParams(location.search);
  if (!query.size || (query.get("board") ?? (first ? board : "")) !== board) return null;
  if (location.hash.startsWith("#v=")) return location.hash.slice(1);
  const pairs = location.search.slice(1).split("&");
  return pairs.filter((pair) => !/^(board|bare)=/.test(pair)).join("&");
}

/**
 * @param {Pick<Data, "board" | "named" | "bare">} data
 * @param {string} state
 */
export function addressOf({ board, named, bare }, state) {
  const url = new URL(location.href);
  const long = state.length > MAX_QUERY;
  const pairs = [named && `board=${board}`, long ? state.split("&")[0] : state, bare && "bare=1"];
  url.search = pairs.filter(Boolean).join("&");
  url.hash = long ? state : "";
  return url;
}

/**
 * Put this in the address bar: at once, unless a held key has changed it too often.
 * @param {URL} url
 * @param {() => void} shown Not called if a later address takes this one's place first.
 */
export function showAddress(url, shown) {
  clearTimeout(timer);
  if (url.href !== location.href && url.pathname === location.pathname) {
    const now = performance.now();
    const wait = paidUntil - now - (BURST - 1) * CHANGE_MS;
    if (wait > 0) {
      timer = setTimeout(() => showAddress(url, shown), wait);
      return;
    }
    paidUntil = Math.max(paidUntil, now) + CHANGE_MS;
    history.replaceState(history.state, "", url);
  }
  shown();
}
