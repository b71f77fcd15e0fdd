/** @import { Reply } from "./types.js" */
import { find } from "./dom.js";

const PNG_SCALE = 3;

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} svg */
async function rasterise(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * The actions of the Share menu.
 * @param {HTMLElement} board
 * @param {string | null} room The server's address for other machines, if it has one.
 * @param {(request: object) => Promise<Reply>} ask
 * @param {(message: string) => void} say
 * @returns {Record<string, () => Promise<void>>}
 */
export function shareActions(board, room, ask, say) {
  const dialog = /** @type {HTMLDialogElement} */ (find(board, "dialog"));

  function address() {
    const url = new URL(location.href);
    if (room && ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname)) {
      url.host = new URL(room).host;
    }
    return url.href;
  }

  const caveat = () =>
    /(upload|lesson)(=|%3D)/.test(location.search)
      ? " A link cannot carry your file: it opens only while this server holds it."
      : "";

  /**
   * @param {string} markup
   * @param {string} link
   */
  function show(markup, link) {
    find(dialog, "div").innerHTML = markup;
    find(dialog, "p").textContent = link + caveat();
    dialog.showModal();
  }

  /** @param {string} link */
  async function copy(link) {
    // There is no clipboard for a page that a room reaches over plain HTTP.
    if (!navigator.clipboard) return show("", link);
    await navigator.clipboard.writeText(link);
    say(`Link copied.${caveat()}`);
  }

  /**
   * @param {object} request
   * @param {(markup: string) => unknown} use
   */
  async function fetched(request, use) {
    const { markup, message } = await ask(request);
    await (markup ? use(markup) : say(message ?? ""));
  }

  /** @type {(suffix: string) => (svg: string) => void} */
  const saveAs = (suffix) => (svg) =>
    download(new Blob([svg], { type: "image/svg+xml" }), `${board.dataset.board}${suffix}`);

  return {
    link: () => copy(address()),
    embed: () => copy(`${address()}&bare=1`),
    qr: () => fetched({ want: "qr", address: address() }, (svg) => show(svg, address())),
    svg: () => fetched({ want: "still" }, saveAs(".svg")),
    animation: () => fetched({ want: "animation" }, saveAs("-animation.svg")),
    png: () =>
      fetched({ want: "still" }, async (svg) =>
        download(await rasterise(svg), `${board.dataset.board}.png`),
      ),
  };
}
