// Keeps each lane's error on a table's test rows, or its accuracy: on a sample of them while it learns, and on all once it rests.

import type { Runner } from "../engine/runner";
import type { Session } from "../engine/session";
import { coalesced, Signal, sleep } from "../kit/signal";
import type { ScoreReply } from "../protocol/generated";

/** A worker rests from scoring for this many times as long as the last score took. */
const rest = 15;

interface Taken {
  task: Runner["task"];
  /** The output that was shown. */
  output: string | undefined;
  /** The sample, or nothing if the score is rough. */
  sample: number | undefined;
  score: ScoreReply | undefined;
}

export class Scores {
  readonly changed = new Signal();
  readonly #session: Session;
  readonly #taken = new WeakMap<Runner, Taken>();

  constructor(session: Session) {
    this.#session = session;
    session.clock.changed.on(() => this.#update());
  }

  /** Whether every lane's score is that of its present sample. */
  get current(): boolean {
    return this.#stale().length === 0;
  }

  of(runner: Runner): ScoreReply | undefined {
    const taken = this.#taken.get(runner);
    return taken?.task === runner.task ? taken?.score : undefined;
  }

  #stale(): Runner[] {
    const { form, clock } = this.#session;
    if (!form?.problem.tested || !(form.table || form.problem.classes.length > 0)) return [];
    return [...clock.runners.values()].filter((runner) => {
      const taken = this.#taken.get(runner);
      return runner.task && (taken?.task !== runner.task || taken.sample !== runner.status.sample || taken.output !== form.values.show);
    });
  }

  readonly #update = coalesced(async () => {
    const { clock } = this.#session;
    const [viewKeys, output] = [this.#session.form?.viewKeys ?? "", this.#session.form?.values.show];
    const whole = !clock.playing && clock.arrived;
    const stale = clock.suspended && !whole ? [] : this.#stale();
    if (stale.length === 0) return;
    const costs = await Promise.all(
      stale.map(async (runner) => {
        const [task, sample] = [runner.task, whole ? runner.status.sample : undefined];
        // A run that could not start says so itself.
        const answer = await runner.worker.call("score", { whole, viewKeys }).catch(() => undefined);
        this.#taken.set(runner, { task, sample, output, score: answer?.value });
        return answer?.milliseconds ?? 0;
      }),
    );
    this.changed.emit();
    const pause = Math.max(500, rest * Math.max(...costs));
    if (!whole) await Promise.race([sleep(pause), clock.changed.until(() => !clock.playing && clock.arrived)]);
  });
}
