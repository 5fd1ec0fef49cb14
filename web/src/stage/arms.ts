// Keeps the lanes' arms in motion. A moving arm is a layer over its lane's still picture, and changes no run.

import { ignoreGone } from "../engine/client";
import type { Runner } from "../engine/runner";
import type { Session } from "../engine/session";
import { Signal } from "../kit/signal";
import { shows } from "../protocol/form";
import type { MoveReply } from "../protocol/generated";
import type { Spot } from "./scene";
import type { View } from "./view";

const tickMilliseconds = 1000 / 60;
/** An arm that is played with while the run stands still moves for this many ticks at most: two laps. */
const longestPlay = 600;
/** After a slow frame an arm catches up by no more than this. */
const mostTicks = 12;

/** "held" stays where it was played to, and "gliding" is on its way back to the still picture. */
type Mode = "still" | "moving" | "held" | "gliding";

class Arm {
  mode: Mode = "still";
  /** The ticks that are left of a play. */
  play = 0;
  looping = false;
  /** The run and the sample at which it was last seen. */
  place = "";
}

export class Arms {
  readonly changed = new Signal();
  readonly #session: Session;
  readonly #view: View;
  readonly #arms = new WeakMap<Runner, Arm>();
  #grab: Spot | null = null;

  constructor(session: Session, view: View) {
    this.#session = session;
    this.#view = view;
    session.clock.changed.on(() => this.#follow(false));
    session.opened.on(({ form, previous, fresh }) => {
      const played = form.values.aim !== previous?.values.aim || form.values.eyes !== previous?.values.eyes;
      for (const { id } of previous?.lanes ?? []) if (fresh || !form.lanes.some((lane) => lane.id === id)) this.#stop(id);
      this.#follow(played && !fresh);
    });
  }

  /** Whether an arm is still on its way back to its still picture. */
  get gliding(): boolean {
    return [...this.#session.clock.runners.values()].some((runner) => this.#arms.get(runner)?.mode === "gliding");
  }

  /** Holds every arm's goal at a place, or with null leaves it to the link. */
  grab(spot: Spot | null): void {
    this.#grab = spot;
    this.#follow(true);
  }

  /** Asks for the goal, as a place and as a link spells it. */
  async goal(): Promise<MoveReply | undefined> {
    const [runner] = this.#session.clock.runners.values();
    return runner && (await this.#call(runner, 0, false, false).catch(ignoreGone))?.value;
  }

  #call(runner: Runner, ticks: number, afresh: boolean, settle: boolean) {
    const grab = this.#grab ? [this.#grab.u, this.#grab.v] : [];
    return runner.worker.call("move", { ticks, afresh, settle, grab, sight: this.#session.form?.sight ?? "" });
  }

  #stop(lane: string): void {
    const runner = this.#session.clock.runners.get(lane);
    const arm = runner && this.#arms.get(runner);
    if (arm) Object.assign(arm, { mode: "still", play: 0 });
    this.#view.set(`${lane}.moving`);
  }

  #follow(played: boolean): void {
    const { clock, form } = this.#session;
    const seen = form?.problem.arm && shows(form, "panels", "arm") && this.#view.wanted && !clock.recording && !clock.suspended;
    for (const [lane, runner] of clock.runners) {
      const arm = this.#arms.get(runner) ?? new Arm();
      this.#arms.set(runner, arm);
      const place = `${runner.task?.link} ${clock.goal}`;
      const sought = place !== arm.place && clock.replaying && !clock.playing;
      arm.place = place;
      if (!seen || !runner.task || sought) this.#stop(lane);
      else if (played || clock.playing) {
        if (played) arm.play = longestPlay;
        const afresh = arm.mode === "still";
        arm.mode = "moving";
        if (!arm.looping) void this.#loop(lane, runner, arm, afresh);
      } else if (arm.mode === "moving" && arm.play <= 0 && !this.#grab) arm.mode = "gliding";
    }
  }

  async #loop(lane: string, runner: Runner, arm: Arm, fromStill: boolean): Promise<void> {
    const going = (): boolean => arm.mode === "moving" || arm.mode === "gliding";
    arm.looping = true;
    try {
      for (let [last, afresh] = [performance.now(), fromStill]; going(); afresh = false) {
        const ticks = Math.round((performance.now() - last) / tickMilliseconds);
        last += ticks * tickMilliseconds;
        const settle = arm.mode === "gliding";
        const [{ value, bytes }] = await Promise.all([
          this.#call(runner, Math.min(ticks, mostTicks), afresh, settle),
          new Promise(requestAnimationFrame),
        ]);
        if (!going()) break;
        this.#view.set(`${lane}.moving`, bytes);
        arm.play = value.rests ? 0 : arm.play - ticks;
        if (settle && value.rests && arm.mode === "gliding") this.#stop(lane);
        else if (arm.mode === "moving" && arm.play <= 0 && !this.#session.clock.playing) {
          // A goal of the user's keeps the pose that reached it.
          arm.mode = value.aim.includes(",") ? "held" : "gliding";
        }
      }
    } catch {
      this.#stop(lane); // its run has gone, and the next one starts it again
    }
    arm.looping = false;
    this.changed.emit();
  }
}
