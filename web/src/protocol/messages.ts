// The messages that carry calls, and a run's progress, between the page and a worker.

import type { Bytes } from "../kit/bytes";
import type { Status } from "./generated";

export type ToWorker =
  | { module: WebAssembly.Module; lock: string }
  | { id: number; method: string; json: string; bytes: Bytes | undefined }
  /** Learn up to a sample, forwards or back; null stops. */
  | { goal: number | null; ticket: number; viewKeys: string };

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
