/** @import { Screen } from "./screen.js" */
/** @import { Download, Reply } from "./types.js" */
import { find } from "./dom.js";

const PNG_SCALE = 3;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @typedef {object} Source
 * @property {() => string | null} room The server's address for other machines, if it has one.
 * @property {(bare: boolean) => URL} address
 * @property {(request: object) => Promise<Reply>} ask About the state as it is now.
 * @property {(job: () => Promise<void>) => void} afterEdits
 */

/** The Share menu, and every file that is taken away. */
export class Share {
  /**
   * @param {Screen} screen
   * @param {AbortSignal} signal
   * @param {Source} source
   */
  constructor(screen, signal, source) {
    this.screen = screen;
    this.source = source;
    const menu = /** @type {HTMLDetailsElement} */ (find(screen.board, "details"));
    this.menu = menu;
    const early = { signal, capture: true };
    addEventListener(
      "pointerdown",
      (event) => (menu.open &&= event.composedPath().includes(menu)),
      early,
    );
    addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || !menu.open) return;
        menu.open = false;
        find(menu, "summary").focus();
      },
      early,
    );
  }

  /** @param {string} action */
  act(action) {
    const { board, playback } = this.screen;
    const { afterEdits } = this.source;
    const name = board.dataset.board;
    const still = () => ({ want: "still", step: playback.step });
    /** @type {(request: () => object, use: (svg: string) => unknown) => void} */
    const drawn = (request, use) =>
      afterEdits(async () => {
        const { markup, message } = await this.source.ask(request());
        await (markup ? use(markup) : this.screen.say(message ?? ""));
      });
    /** @type {(suffix: string) => (svg: string) => void} */
    const saveAs = (suffix) => (svg) => save(svg, `${name}${suffix}`, "image/svg+xml");

    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      link: () => this.#copy(false),
      embed: () => this.#copy(true),
      qr: () => afterEdits(() => this.#showCode()),
      svg: () => drawn(still, saveAs(".svg")),
      png: () => drawn(still, async (svg) => save(await rasterise(svg), `${name}.png`)),
      animation: () => drawn(() => ({ want: "animation" }), saveAs("-animation.svg")),
    };
    if (!actions[action]) return;
    this.menu.open = false;
    playback.pause();
    actions[action]();
  }

  /** @param {Download} download */
  async saveFile(download) {
    const { file, message } = await this.source.ask({ want: "file", ...download });
    if (!file) return this.screen.say(message ?? "");
    const [name, base64] = file;
    save(await (await fetch(`data:;base64,${base64}`)).arrayBuffer(), name);
    this.screen.say(message ? `Saved ${name}: ${message}.` : "");
  }

  /** @param {boolean} bare */
  #link(bare) {
    const url = this.source.address(bare);
    const room = this.source.room();
    if (room && LOOPBACK.test(url.hostname)) url.host = new URL(room).host;
    return url;
  }

  /** @param {boolean} bare */
  async #copy(bare) {
    /** @type {Promise<URL>} */
    const link = new Promise((resolve) => {
      this.source.afterEdits(async () => resolve(this.#link(bare)));
    });
    try {
      // Safari lets only the click itself write, so the clipboard is promised its text.
      const text = link.then(({ href }) => new Blob([href], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      this.screen.say(`Link copied. ${caveats(await link)}`);
    } catch {
      // Denied, or missing as on a page that a room reaches over plain HTTP.
      this.#show(await link, "", "This browser would not copy the link. Copy it from here.");
    }
  }

  async #showCode() {
    const url = this.#link(false);
    const { markup, message } = await this.source.ask({ want: "qr", address: url.href });
    this.#show(url, markup ?? "", message ?? "");
  }

  /**
   * @param {URL} url
   * @param {string} code
   * @param {string} note
   */
  #show(url, code, note) {
    const dialog = /** @type {HTMLDialogElement} */ (find(this.screen.board, "dialog"));
    find(dialog, "div").innerHTML = code;
    find(dialog, ".link").textContent = url.href;
    find(dialog, ".note").textContent = `${note} ${caveats(url)}`.trim();
    dialog.showModal();
  }
}

/** @param {URL} url */
function caveats(url) {
  return [
    LOOPBACK.test(url.hostname) &&
      "Only this computer can open it. To serve a room, start with solar-explorer --host 0.0.0.0.",
    /[?&#](upload=|lesson=(?!tour\b))/.test(url.href) &&
      "A link cannot carry your file: it opens only while this server holds it.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {BlobPart} content
 * @param {string} name
 */
function save(content, name, type = "application/octet-stream") {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterise(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((png) => resolve(png ?? new Blob())));
}
