// Carries each lane's snapshots from its worker to the view.

import { ignoreGone } from "../engine/client";
import type { Runner } from "../engine/runner";
import type { Opened, Session } from "../engine/session";
import { coalesced, Signal, sleep } from "../kit/signal";
import { Motion } from "./motion";
import type { View } from "./view";

/** A worker rests from snapshots for this many times as long as the last took. A table's pictures cost more, and change less. */
const rests = { target: 5, table: 10 };
/** A lane that has stood still for this many milliseconds gets its fine grid. */
const stillness = 100;
/** Changes closer together than this many milliseconds are one drag, and share their earlier curves. */
const oneDrag = 1200;

export class Frames {
  readonly changed = new Signal();
  readonly motion: Motion;
  readonly #session: Session;
  readonly #view: View;
  /** What each runner's picture shows: a run, a view and a sample, and whether finely. */
  readonly #shown = new WeakMap<Runner, { what: string; sample: number; fine: boolean }>();
  readonly #refreshers = new WeakMap<Runner, () => void>();
  #lastChange = 0;

  constructor(session: Session, view: View) {
    this.#session = session;
    this.#view = view;
    this.motion = new Motion(session, view);
    this.motion.changed.on(() => this.changed.emit());
    session.opened.on((opened) => this.#open(opened));
    session.runnerAdded.on(([lane, runner]) => {
      this.#refreshers.set(
        runner,
        coalesced(() => this.#refresh(lane, runner).catch(ignoreGone)),
      );
    });
    const refreshAll = (): void => {
      view.playing = session.clock.playing;
      for (const runner of session.clock.runners.values()) {
        if (session.clock.recording) this.#shown.delete(runner);
        else if (!this.#current(runner)) this.#refreshers.get(runner)?.();
      }
    };
    session.clock.changed.on(refreshAll);
    session.changed.on(refreshAll);
    this.motion.moved.on(() => this.#followsMotion && refreshAll());
  }

  /** Whether every lane's picture is final. */
  get current(): boolean {
    return [...this.#session.clock.runners.values()].every((runner) => this.#current(runner)) && this.#view.drawn && !this.motion.gliding;
  }

  /** Whether the pictures are a slice through the state of a world, which its motion changes. */
  get #followsMotion(): boolean {
    const problem = this.#session.form?.problem;
    return Boolean(problem?.world && problem.inputs.length > 2);
  }

  /** The sample that every lane's picture has got to, or −1 while one has none. */
  get sample(): number {
    const { form, clock } = this.#session;
    return Math.min(
      ...(form?.lanes ?? []).map(({ id }) => clock.runners.get(id)).map((runner) => (runner && this.#shown.get(runner)?.sample) ?? -1),
    );
  }

  #what(runner: Runner): string {
    const moved = this.#followsMotion && this.motion.ticksOf(runner);
    return `${runner.task?.link} ${this.#session.form?.viewKeys} ${runner.status.sample} ${runner.status.failure} ${moved}`;
  }

  #still(runner: Runner): boolean {
    return runner.arrived && !this.#session.clock.playing;
  }

  #current(runner: Runner): boolean {
    const shown = this.#shown.get(runner);
    return (
      !this.#view.wanted ||
      this.#session.clock.recording ||
      !runner.task ||
      (shown?.what === this.#what(runner) && (shown.fine || !this.#still(runner)))
    );
  }

  async #refresh(lane: string, runner: Runner): Promise<void> {
    // Let a session that is opening finish starting its runners.
    await Promise.resolve();
    // Behind a recording, nobody sees a lane catch up.
    if (this.#current(runner) || (this.#session.clock.standInUntil && !runner.arrived)) return;
    const { task } = runner;
    const { sample } = runner.status;
    const what = this.#what(runner);
    const fine = this.#shown.get(runner)?.what === what;
    if (fine) {
      await sleep(stillness);
      if (this.#what(runner) !== what || !this.#still(runner)) return;
    }
    const moving = this.motion.ticksOf(runner) !== undefined;
    const { bytes, milliseconds } = await runner.worker.call("snapshot", { fine, moving, viewKeys: this.#session.form?.viewKeys ?? "" });
    if (runner.task !== task) return;
    this.#shown.set(runner, { what, sample, fine });
    this.#view.set(lane, bytes);
    const rest = this.#session.form?.table ? rests.table : rests.target;
    // The next is asked for only when this one has been drawn.
    await Promise.all([this.#view.changed.until(() => this.#view.drawn), (this.#still(runner) && !moving) || sleep(rest * milliseconds)]);
    this.changed.emit();
    this.#refreshers.get(runner)?.();
  }

  /** Keeps a changed lane's last curves to compare with, and forgets pictures of another target. */
  #open({ form, previous, target, fresh }: Opened): void {
    const view = this.#view;
    if (target.length > 0) view.set("target", target);
    const sameTarget = form.problem.about === previous?.problem.about && form.values.samples === previous.values.samples;
    let changed = false;
    for (const { id, identity } of previous?.lanes ?? []) {
      const now = form.lanes.find((lane) => lane.id === id);
      if (!now || !sameTarget || fresh) view.set(`${id}.earlier`);
      if (now?.identity === identity) continue;
      changed = true;
      if (!now || !sameTarget) view.set(id);
      else if (!fresh && Date.now() - this.#lastChange > oneDrag)
        view.set(`${id}.earlier`, view.snapshot(`${id}.band`) ?? view.snapshot(id));
      const runner = this.#session.clock.runners.get(id);
      if (runner) this.#shown.delete(runner);
    }
    if (changed) this.#lastChange = Date.now();
  }
}
