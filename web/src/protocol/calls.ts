// What the page may ask of a worker. Go's side of it is internal/page/service.

import type { Changes, Form, Lesson } from "./form";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Status {
  sample: number;
  reached: boolean;
  fields: number;
  mae: number | null;
  failure: string;
}

export interface Result {
  lane: string;
  seed: number;
  fields: number;
  diverged?: string;
}

export interface Outcome {
  result: Result;
}

export interface Report {
  link: string;
  results: Result[];
}

export type Spread = { mean: number; sd: number } | null;

export interface Summary {
  lane: string;
  runs: number;
  fields: Spread;
  mae: Spread;
  testMAE: Spread;
}

export interface SweepPoint extends Summary {
  key: string;
  value: string;
}

export interface Job {
  link: string;
  lane: string;
  seed: number;
  goal: number;
}

export interface Round {
  jobs: Job[];
  changes: Changes;
  finding: string;
  sweep: SweepPoint[] | null;
  snapshots: Record<string, string>;
}

export interface Inspection {
  place: string;
  truth: number | null;
  prediction: number;
  confidence: number | null;
  votes: { field: number; value: number; share: number }[];
  chosen: {
    field: number;
    height: number;
    slopes: number[];
    weights: number[];
    error: number;
    fitness: number;
    experience: number;
    copies: number;
  } | null;
}

export interface Story {
  sample: string;
  scenes: { name: string; caption: string; snapshot: string }[];
}

export interface Preview {
  name: string;
  columns: { name: string; usable: boolean }[];
  cells: string[][];
  inputs: string[];
  output: string;
  rows: number;
  skipped: number;
  notes: string[];
  refusal: string;
}

export interface Handouts {
  url: string;
  embedURL: string;
  qr: string;
  qrSize: number;
  iframe: string;
  reveal: string;
  quarto: string;
}

type None = Record<string, never>;

/** Each call's arguments and answer. Bytes may travel beside either. */
export interface Calls {
  open: [{ link: string; changes: string; known: string }, Form];
  report: [{ link: string; outcomes: Outcome[]; sweep: SweepPoint[] | null }, Report];
  bands: [{ link: string; lane: string; outcomes: Outcome[] }, Summary];
  beginStudy: [{ link: string }, Round];
  continueStudy: [{ outcomes: Outcome[] }, Round];
  file: [{ name: string }, null];
  preview: [{ name?: string; link?: string; inputs?: string[]; output?: string }, Preview];
  attach: [{ link: string; inputs: string[]; output: string }, string];
  model: [{ name: string; link: string }, string];
  lessons: [None, Lesson[]];
  share: [{ base: string; link: string; changes: string }, Handouts];
  csv: [{ name: "curves" | "results"; outcomes: Outcome[] }, null];
  beginGIF: [{ width: number; height: number }, null];
  addFrame: [None, null];
  endGIF: [None, null];

  start: [{ link: string; lane: string; seed: number; seekable: boolean }, null];
  snapshot: [{ fine: boolean; slice: string }, null];
  outcome: [None, Outcome];
  inspect: [{ u: number; v: number; field: number }, Inspection];
  narrate: [None, Story];
  save: [None, null];
  population: [None, null];
}

export type ToWorker =
  | { module: WebAssembly.Module; lock: string }
  | { id: number; method: string; json: string; bytes: Bytes | undefined }
  /** Learn up to a sample, forwards or back; null stops. */
  | { goal: number | null; ticket: number };

export interface Progress {
  status: Status;
  /** The ticket of the goal that the status is about. */
  ticket: number;
  /** Samples a millisecond. */
  rate: number;
}

export interface GoAnswer {
  json?: string;
  bytes?: Bytes;
  error?: string;
}

export type FromWorker = { ready: true } | { dead: string } | Progress | (GoAnswer & { id: number; milliseconds: number });

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
