// Keeps the lanes' arms and worlds in motion. A moving picture is a layer over its lane's still one, and changes no run.

import { ignoreGone } from "../engine/client";
import type { Runner } from "../engine/runner";
import type { Session } from "../engine/session";
import { Signal } from "../kit/signal";
import { bodyOf } from "../protocol/form";
import type { MoveReply, Wish } from "../protocol/generated";
import type { Spot } from "./scene";
import type { View } from "./view";

export const tickMilliseconds = 1000 / 60;
/** An arm that is played with while the run stands still moves for this many ticks at most: two laps. An episode ends by itself. */
const longestPlay = 600;
/** After a slow frame a picture catches up by no more than this. */
export const mostTicks = 12;

export const noWish: Wish = { number: 0, race: false, keys: "" };

/** "held" stays where it was played to, and "gliding" is on its way back to the still picture. */
type Mode = "still" | "moving" | "held" | "gliding";

class Body {
  mode: Mode = "still";
  /** The ticks that are left of a play. */
  play = 0;
  looping = false;
  /** The run and the sample at which it was last seen. */
  place = "";
  /** The ticks that it has moved for. */
  ticks = 0;
}

export class Motion {
  readonly changed = new Signal();
  /** A lane has moved, or with no reply it is back at its still picture. */
  readonly moved = new Signal<[lane: string, reply?: MoveReply]>();
  /** The episode that a visitor has asked for. */
  wish = noWish;
  readonly #session: Session;
  readonly #view: View;
  readonly #bodies = new WeakMap<Runner, Body>();
  #grab: Spot | null = null;

  constructor(session: Session, view: View) {
    this.#session = session;
    this.#view = view;
    session.clock.changed.on(() => this.#follow(false));
    session.opened.on(({ form, previous, fresh }) => {
      const played = form.values.aim !== previous?.values.aim || form.values.eyes !== previous?.values.eyes;
      const other = fresh || form.problem.name !== previous?.problem.name;
      for (const { id } of previous?.lanes ?? []) if (other || !form.lanes.some((lane) => lane.id === id)) this.#stop(id);
      // An episode that is over would keep its path where the last map had it.
      if (form.problem.world && form.viewKeys !== previous?.viewKeys)
        for (const [id, runner] of session.clock.runners) if (this.#bodies.get(runner)?.mode === "held") this.#stop(id);
      this.#follow(played && !other);
    });
  }

  /** Whether a picture is still on its way back to its still one. */
  get gliding(): boolean {
    return [...this.#session.clock.runners.values()].some((runner) => this.#bodies.get(runner)?.mode === "gliding");
  }

  /** The ticks that a lane has moved for, or nothing while it shows its still picture. */
  ticksOf(runner: Runner): number | undefined {
    const body = this.#bodies.get(runner);
    return body?.mode === "moving" || body?.mode === "held" ? body.ticks : undefined;
  }

  /** Holds every arm's goal, or every world's body, at a place. With null it lets go. */
  grab(spot: Spot | null): void {
    this.#grab = spot;
    this.ask(noWish);
  }

  ask(wish: Wish): void {
    this.wish = wish;
    this.#follow(true);
  }

  /** Asks where the first lane's handle is, and how a link spells its goal. */
  async handle(): Promise<MoveReply | undefined> {
    const [runner] = this.#session.clock.runners.values();
    return runner && (await this.#call(runner, 0, false, false).catch(ignoreGone))?.value;
  }

  #call(runner: Runner, ticks: number, afresh: boolean, settle: boolean) {
    const grab = this.#grab ? [this.#grab.u, this.#grab.v] : [];
    return runner.worker.call("move", { ticks, afresh, settle, grab, wish: this.wish, viewKeys: this.#session.form?.viewKeys ?? "" });
  }

  #stop(lane: string): void {
    const runner = this.#session.clock.runners.get(lane);
    const body = runner && this.#bodies.get(runner);
    this.#view.set(`${lane}.moving`);
    if (!body || body.mode === "still") return;
    Object.assign(body, { mode: "still", play: 0 });
    this.moved.emit([lane]);
  }

  #follow(played: boolean): void {
    const { clock, form } = this.#session;
    const seen = form && bodyOf(form) && this.#view.wanted && !clock.recording && !clock.suspended;
    for (const [lane, runner] of clock.runners) {
      const body = this.#bodies.get(runner) ?? new Body();
      this.#bodies.set(runner, body);
      const place = `${runner.task?.link} ${clock.goal}`;
      const sought = place !== body.place && clock.replaying && !clock.playing;
      body.place = place;
      if (!seen || !runner.task || sought) this.#stop(lane);
      else if (played || clock.playing) {
        if (played) body.play = form.problem.world ? Infinity : longestPlay;
        const afresh = body.mode === "still";
        body.mode = "moving";
        if (!body.looping) void this.#loop(lane, runner, body, afresh);
      } else if (body.mode === "moving" && body.play <= 0 && !this.#grab) body.mode = "gliding";
    }
  }

  async #loop(lane: string, runner: Runner, body: Body, fromStill: boolean): Promise<void> {
    const going = (): boolean => body.mode === "moving" || body.mode === "gliding";
    body.looping = true;
    try {
      for (let [last, afresh] = [performance.now(), fromStill]; going(); afresh = false) {
        const ticks = Math.round((performance.now() - last) / tickMilliseconds);
        last += ticks * tickMilliseconds;
        const [settle, grab, { number }] = [body.mode === "gliding", this.#grab, this.wish];
        const [{ value, bytes }] = await Promise.all([
          this.#call(runner, Math.min(ticks, mostTicks), afresh, settle),
          new Promise(requestAnimationFrame),
        ]);
        if (!going()) break;
        this.#view.set(`${lane}.moving`, bytes);
        body.ticks += ticks;
        // What was asked for meanwhile has not been played yet.
        if (grab !== this.#grab || number !== this.wish.number) continue;
        this.moved.emit([lane, value]);
        body.play = value.rests ? 0 : body.play - ticks;
        if (settle && value.rests && body.mode === "gliding") this.#stop(lane);
        else if (body.mode === "moving" && body.play <= 0 && !this.#session.clock.playing) body.mode = value.holds ? "held" : "gliding";
      }
    } catch {
      this.#stop(lane); // its run has gone, and the next one starts it again
    }
    body.looping = false;
    this.changed.emit();
  }
}
