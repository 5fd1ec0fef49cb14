// Whole runs, made in a pool of workers: for several seeds, sweeps and fair comparisons.

import { smallDevice } from "../host/device";
import { Signal } from "../kit/signal";
import type { Job, Outcome } from "../protocol/generated";
import { type Files, Gone } from "./client";
import { Runner } from "./runner";

const size = Math.min(navigator.hardwareConcurrency || 2, smallDevice ? 2 : 8);
/** How many outcomes are kept, so that an unchanged lane is not run again. */
const remembered = 500;

export interface Watcher {
  ended(outcome: Outcome): void;
  /** Hears what share has been learned of the samples of the runs that had to be made. */
  moved(share: number): void;
}

export class Pool {
  readonly #changed = new Signal();
  readonly #outcomes = new Map<string, Outcome>();
  readonly #idle: Runner[] = [];
  #busy = 0;
  #suspended = false;
  #file: Files | undefined;
  #closing = 0;

  suspend(suspended: boolean): void {
    this.#suspended = suspended;
    this.#changed.emit();
  }

  /** Makes the runs. It throws Gone if it is cancelled. */
  run(jobs: Job[], file: Files | undefined, cancel: AbortSignal, watcher?: Watcher): Promise<Outcome[]> {
    if (file !== this.#file) this.#outcomes.clear();
    this.#file = file;
    cancel.onabort = () => this.#changed.emit();
    const samples = { wanted: 0, learned: 0 };
    const make = (job: Job): Promise<Outcome> => {
      let last = 0;
      samples.wanted += job.goal;
      return this.#make(job, file, cancel, (sample) => {
        samples.learned += sample - last;
        last = sample;
        watcher?.moved(samples.learned / samples.wanted);
      });
    };
    return Promise.all(
      jobs.map(async (job) => {
        const key = JSON.stringify({ ...job, link: job.link.replace(/&seed=\d+/, "") });
        const outcome = this.#outcomes.get(key) ?? (await make(job));
        this.#outcomes.delete(key);
        this.#outcomes.set(key, outcome);
        for (const old of this.#outcomes.keys()) if (this.#outcomes.size > remembered) this.#outcomes.delete(old);
        if (cancel.aborted) throw new Gone();
        watcher?.ended(outcome);
        return outcome;
      }),
    );
  }

  async #make(job: Job, file: Files | undefined, cancel: AbortSignal, moved: (sample: number) => void): Promise<Outcome> {
    while (this.#busy >= size && !cancel.aborted) await this.#changed.until(() => this.#busy < size || cancel.aborted);
    if (cancel.aborted) throw new Gone();
    this.#busy++;
    clearTimeout(this.#closing);
    const runner = this.#idle.pop() ?? new Runner();
    const steer = (): void => {
      runner.aim(this.#suspended || cancel.aborted ? null : job.goal);
      if (cancel.aborted) runner.moved.emit();
    };
    const listeners = [this.#changed.on(steer), runner.moved.on(() => cancel.aborted || moved(runner.status.sample))];
    try {
      runner.aim(null);
      runner.start({ ...job, seekable: false, file });
      steer();
      await runner.moved.until(() => runner.arrived || cancel.aborted);
      if (cancel.aborted) throw new Gone();
      return (await runner.worker.call("outcome", {})).value;
    } finally {
      for (const off of listeners) off();
      this.#idle.push(runner);
      this.#busy--;
      this.#changed.emit();
      // Idle workers hold tens of megabytes each.
      clearTimeout(this.#closing);
      this.#closing = setTimeout(() => {
        for (const idle of this.#idle.splice(0)) idle.close();
      }, 3000);
    }
  }
}
