export type Point = [number, number];
export type Hover = [name: string, x: number, y: number];

export interface BoardEvent {
  kind: "drag" | "press" | "delete" | "set";
  target?: string;
  points?: Point[];
  arrow?: Point;
  free?: boolean;
}

/** As in explorer/hosts/exchange.py. */
export interface Reply {
  state?: string;
  markup?: string;
  words?: string;
  steps?: number;
  message?: string;
  own?: boolean;
  file?: [name: string, base64: string];
  progress?: string;
  abandoned?: boolean;
}

/** A board's state, its history, and the last state that showed the user's own data. */
export interface Work {
  state: string;
  past: string[];
  future: string[];
  own: string;
}

/** A file by its label: of this board and its state, unless others are named. */
export interface Download {
  file: string;
  board?: string;
  state?: string;
}

/** An empty order asks only for a commit, once those before it are carried out. */
export interface Order {
  event?: BoardEvent;
  download?: Download;
}

/** What explorer/pages/board_proxy.py sends. */
export interface Data {
  board: string;
  first: boolean;
  named: boolean;
  bare: boolean;
  state: string;
  room: string | null;
  epoch: string;
  heard: number;
  outbox: [number, Order][];
  reply: [string, string] | null;
}

/** What explorer/pages/draft.py sends. */
export interface DraftData {
  epoch: string;
  heard: number;
  edit: { number: number; base: string; outline: string; keys: string[] } | null;
  store: [key: string, base64: string] | null;
  fetch: string | null;
}

export interface Component<D = unknown> {
  data: D & { module: string; page: string };
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}
