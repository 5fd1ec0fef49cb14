// One run in one worker, which follows a goal.

import { smallDevice } from "../host/device";
import type { Bytes } from "../kit/bytes";
import { messageOf } from "../kit/dom";
import { Signal } from "../kit/signal";
import type { Job, Status } from "../protocol/generated";
import { type Files, Gone, WorkerClient } from "./client";

export interface Task extends Omit<Job, "goal"> {
  seekable: boolean;
  file: Files | undefined;
  /** A model file to go on from. */
  model?: Bytes | undefined;
}

export const unstarted: Status = { sample: 0, reached: false, fields: 0, mae: null, return: null, solvedAt: null, failure: "" };

/** A worker that owes progress and is silent for this long has hung. One sample of a large file may rightly take many seconds. */
const silenceLimit = (task?: Task): number => (task?.file ? 120_000 : 15_000);

/** What a small device can spare for one lane's fields, of which a worker keeps a few copies. Others have the limit that links have. */
const megabytes = smallDevice ? 50 : 0;

export class Runner {
  readonly worker = new WorkerClient();
  readonly moved = new Signal();
  task: Task | undefined;
  status = unstarted;
  /** Samples a millisecond. */
  rate = 0;
  #goal: number | null = null;
  #viewKeys = "";
  #tickets = { last: 0, started: 0, answered: 0 };
  #watchdog = 0;

  constructor() {
    this.worker.replaced.on(() => this.task && this.start(this.task));
    this.worker.progress.on(({ status, ticket, rate }) => {
      if (ticket < this.#tickets.started) return;
      this.status = status;
      this.rate = rate;
      this.#tickets.answered = ticket;
      this.#watch();
      this.moved.emit();
    });
  }

  /** Whether the run stands at its goal, or can get no nearer. */
  get arrived(): boolean {
    return this.status.reached && this.#tickets.answered === this.#tickets.last;
  }

  start(task: Task): void {
    this.task = task;
    this.status = unstarted;
    this.rate = 0;
    this.#tickets.started = this.#tickets.last + 1;
    this.worker.give(task.file);
    const { link, lane, seed, seekable } = task;
    this.worker.call("start", { link, lane, seed, seekable, megabytes }, task.model).catch((error: unknown) => {
      if (error instanceof Gone || this.task !== task) return;
      this.status = { ...unstarted, reached: true, failure: messageOf(error) };
      this.#goal = null;
      this.#tickets.answered = this.#tickets.last;
      this.task = undefined;
      this.moved.emit();
    });
    this.#send();
  }

  /** Sets the sample to get to, or with null stops where the run is. */
  aim(goal: number | null): void {
    if (goal === this.#goal) return;
    this.#goal = goal;
    if (this.task) this.#send();
  }

  /** Makes the status that of the output which a form's view keys show. */
  look(viewKeys: string): void {
    if (viewKeys === this.#viewKeys) return;
    this.#viewKeys = viewKeys;
    if (this.task && this.#goal !== null) this.#send();
  }

  close(): void {
    clearTimeout(this.#watchdog);
    this.task = undefined;
    this.worker.close();
  }

  #send(): void {
    const idle = this.arrived || this.#goal === null || this.status === unstarted;
    this.worker.send({ goal: this.#goal, ticket: ++this.#tickets.last, viewKeys: this.#viewKeys });
    if (idle) this.#watch();
  }

  /** Starting is not watched: reading a large file may rightly take long. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.status === unstarted || this.arrived || this.#goal === null) return;
    this.#watchdog = setTimeout(() => this.worker.replace("it stopped answering"), silenceLimit(this.task));
  }
}
