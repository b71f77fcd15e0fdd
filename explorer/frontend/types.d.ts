export type Point = [number, number];

export interface BoardEvent {
  kind: "drag" | "press" | "delete" | "set";
  target?: string;
  points?: Point[];
  arrow?: Point;
  free?: boolean;
}

export interface Reply {
  state?: string;
  markup?: string;
  words?: string;
  steps?: number;
  message?: string;
}

/** What explorer/views/desk.py sends. */
export interface Data {
  board: string;
  page: string;
  first: boolean;
  named: boolean;
  bare: boolean;
  state: string;
  room: string | null;
  epoch: string;
  heard: number;
  outbox: [number, BoardEvent][];
  reply: [string, string] | null;
}

export interface Component {
  data: Data;
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}
