// Keeps the lesson being built, and its data, in this browser. All its tabs share the one draft.
/** @import { Component, DraftData } from "./types.js" */
import { Committer } from "./committer.js";
import { mounting } from "./mounting.js";

const OUTLINE = "outline";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Work on the store, which holds the outline and each piece of data under its key.
 * @template T
 * @param {(store: IDBObjectStore) => Promise<T>} work No other tab's comes in between.
 */
async function transact(work) {
  const opening = indexedDB.open("solar-explorer", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("draft");
  const database = await result(opening);
  const transaction = database.transaction("draft", "readwrite");
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  database.close();
  const [outcome] = await Promise.all([work(transaction.objectStore("draft")), written]);
  return outcome;
}

class Keeper {
  #epoch = "";
  #edited = 0;
  #turn = Promise.resolve();
  #tabs = new BroadcastChannel("solar-explorer-draft");
  #committer = new Committer((report) => this.component.setStateValue("report", report));

  /** @param {Component<DraftData>} component */
  constructor(component) {
    this.component = component;
    this.#tabs.onmessage = () => this.hear(this.component);
  }

  /** @param {Component<DraftData>} component */
  hear(component) {
    this.component = component;
    this.#turn = this.#turn.then(() => this.#obey(this.component.data));
  }

  close() {
    this.#tabs.close();
    this.#committer.reset();
  }

  /** @param {DraftData} data */
  async #obey({ epoch, heard, edit, store: given, fetch: wanted }) {
    if (epoch !== this.#epoch) {
      [this.#epoch, this.#edited] = [epoch, 0];
      this.#committer.reset();
    }
    this.#committer.hear(heard);
    try {
      const held = await transact(async (store) => {
        if (given) store.put(given[1], given[0]);
        let outline = (await result(store.get(OUTLINE))) ?? "";
        // An edit of an outline that another tab has changed is left for Python to make again.
        const accepted = edit && edit.number > this.#edited && edit.base === outline ? edit : null;
        if (accepted) {
          outline = accepted.outline;
          for (const key of await result(store.getAllKeys())) {
            if (!accepted.keys.includes(String(key))) store.delete(key);
          }
          store.put(outline, OUTLINE);
        }
        const data = wanted && [wanted, (await result(store.get(wanted))) ?? ""];
        return { outline, accepted, data, keys: await result(store.getAllKeys()) };
      });
      if (held.accepted) {
        this.#edited = held.accepted.number;
        this.#tabs.postMessage(null);
      }
      const { outline, keys, data } = held;
      this.#committer.offer({ epoch, edited: this.#edited, outline, keys, data });
    } catch {
      // Storage is denied or full.
      this.#committer.offer({ epoch, failed: true });
    }
  }
}

export const mount = mounting(Keeper);
