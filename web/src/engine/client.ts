// The page's end of one worker. A worker that dies is replaced.

import { compiled, workerScript } from "../host/assets";
import type { Bytes } from "../kit/bytes";
import { messageOf } from "../kit/dom";
import { Signal } from "../kit/signal";
import type { Calls } from "../protocol/generated";
import type { FromWorker, Progress, ToWorker } from "../protocol/messages";

export interface Answer<Value> {
  value: Value;
  bytes: Bytes;
  /** How long the worker took. */
  milliseconds: number;
}

export interface DataFile {
  name: string;
  bytes: Bytes;
}

/** The files that a link learns from and is tested on. */
export interface Files {
  data?: DataFile | undefined;
  test?: DataFile | undefined;
}

/** What becomes of calls to a worker that has died or been closed. */
export class Gone extends Error {}

export function ignoreGone(error: unknown): void {
  if (!(error instanceof Gone)) throw error;
}

/** Tells of every death, and whether the worker has been given up on. */
export const deaths = new Signal<{ cause: string; final: boolean }>();

const mostDeaths = 3;
const deathsCountFor = 20_000;

export class WorkerClient {
  readonly progress = new Signal<Progress>();
  /** A new worker has taken over, and knows nothing. */
  readonly replaced = new Signal();
  #worker: Worker | undefined;
  /** Messages wait here until the worker is ready. */
  #waiting: ToWorker[] | undefined = [];
  #calls = new Map<number, { resolve(answer: Answer<never>): void; reject(error: Error): void }>();
  #serial = 0;
  #deaths: number[] = [];
  #files: Files = {};

  constructor() {
    this.#spawn();
  }

  get alive(): boolean {
    return this.#worker !== undefined;
  }

  call<Method extends keyof Calls>(method: Method, args: Calls[Method][0], bytes?: Bytes): Promise<Answer<Calls[Method][1]>> {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Gone("the worker has stopped");
      const id = ++this.#serial;
      this.#calls.set(id, { resolve, reject });
      this.send({ id, method, json: JSON.stringify(args), bytes });
    });
  }

  send(message: ToWorker): void {
    if (this.#waiting) this.#waiting.push(message);
    else this.#worker?.postMessage(message);
  }

  /** Makes sure that the worker has the files. One that has `alreadyRead` them is not sent them again. */
  give(files: Files = {}, alreadyRead = false): void {
    for (const role of ["data", "test"] as const) {
      const file = files[role];
      if (file && file !== this.#files[role] && !alreadyRead)
        this.call("file", { name: file.name, test: role === "test" }, file.bytes).catch(ignoreGone);
    }
    this.#files = files;
  }

  close(cause = "the worker was closed"): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#files = {};
    this.#waiting = [];
    for (const { reject } of this.#calls.values()) reject(new Gone(cause));
    this.#calls.clear();
  }

  /** Replaces the worker, unless that has not helped. */
  replace(cause: string, permanent = false): void {
    this.close(cause);
    this.#deaths = [...this.#deaths.filter((time) => time > Date.now() - deathsCountFor), Date.now()];
    const final = permanent || this.#deaths.length >= mostDeaths;
    deaths.emit({ cause, final });
    if (final) return;
    this.#spawn();
    this.replaced.emit();
  }

  #spawn(): void {
    const worker = new Worker(workerScript);
    const lock = `fieldlab-${Math.random()}`;
    const died = (cause: string, permanent = false): void => {
      if (worker === this.#worker) this.replace(cause, permanent);
    };
    this.#worker = worker;
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message || "its script could not be downloaded");
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.#worker) return;
      if ("dead" in data) died(data.dead);
      else if ("status" in data) this.progress.emit(data);
      else if ("ready" in data) {
        // Where locks are not allowed, a silent worker is found by its runner's watchdog.
        navigator.locks?.request(lock, () => died("it was killed")).catch(() => {});
        for (const message of this.#waiting ?? []) worker.postMessage(message);
        this.#waiting = undefined;
      } else {
        const call = this.#calls.get(data.id);
        this.#calls.delete(data.id);
        if (data.json === undefined) call?.reject(new Error(data.error));
        else
          call?.resolve({ value: JSON.parse(data.json) as never, bytes: data.bytes ?? new Uint8Array(), milliseconds: data.milliseconds });
      }
    };
    compiled("worker")
      .then((module) => worker.postMessage({ module, lock } satisfies ToWorker))
      .catch((error: unknown) => died(messageOf(error), true));
  }
}
