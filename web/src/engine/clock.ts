// The timeline: one goal, which every lane's runner follows.

import { Signal } from "../kit/signal";
import type { Runner } from "./runner";

const tickMilliseconds = 33;
/** The goal stays within this many milliseconds' work of the slowest lane, so that lanes keep in step and a pause is prompt. */
const leastLead = 30;
/** Where frames are slow the lead grows, up to this, or the workers would idle through each. */
const mostLead = 500;

export class Clock {
  readonly changed = new Signal();
  readonly runners = new Map<string, Runner>();
  goal = 0;
  total = 0;
  /** The first sample that can be reached; above 0 only for a loaded model. */
  first = 0;
  /** Samples a second. */
  speed = 0;
  playing = false;
  /** Whether the lanes are catching up after a change or a seek. */
  replaying = false;
  /** Whether an export is stepping through the run, and takes its own snapshots. */
  recording = false;
  /** Whether the page is out of sight. */
  suspended = false;
  /** While a recording stands in for the lanes, its last sample; otherwise 0. The goal then waits for no lane. */
  standInUntil = 0;
  #timer = 0;
  #lastTick = 0;
  #owed = 0;

  get #live(): Runner[] {
    return [...this.runners.values()].filter((runner) => !runner.status.failure);
  }

  /** The sample that all lanes have got to. */
  get sample(): number {
    if (this.standInUntil) return Math.min(this.goal, this.standInUntil);
    return Math.min(this.goal, ...this.#live.map((runner) => runner.status.sample));
  }

  get arrived(): boolean {
    return [...this.runners.values()].every((runner) => runner.arrived);
  }

  get moving(): boolean {
    return this.playing || this.replaying;
  }

  /** The seconds that the learners still need, if they hold back a run of over ten seconds; otherwise 0. */
  get secondsLeft(): number {
    const perSecond = 1000 * Math.min(...this.#live.filter((runner) => runner.rate > 0).map((runner) => runner.rate));
    const end = this.replaying ? this.goal : this.total;
    const waiting = this.replaying || (this.playing && perSecond < this.speed);
    return waiting && end - this.first > 10 * perSecond ? (end - this.sample) / perSecond : 0;
  }

  play(): void {
    if (this.runners.size === 0 && !this.standInUntil) return; // the link waits for its file
    if (this.goal >= this.total) this.seek(0);
    this.playing = true;
    this.#update();
  }

  pause(): void {
    if (this.replaying) this.goal = Math.max(this.first, this.sample);
    this.playing = this.replaying = false;
    this.#update();
  }

  /** Stops playing but, unlike a pause, lets a seek that is under way arrive. */
  halt(): void {
    this.playing = false;
    this.#update();
  }

  seek(sample: number): void {
    this.goal = Math.max(this.first, Math.min(this.total, Math.round(sample)));
    this.replaying = true;
    this.#update();
  }

  suspend(suspended: boolean): void {
    this.suspended = suspended;
    this.#update();
  }

  standIn(until: number): void {
    this.standInUntil = until;
    this.#update();
  }

  /** Hears that a runner has moved. */
  heard(): void {
    if (this.#timer && this.#owed >= 1) this.#tick();
    else this.#update();
  }

  #tick(): void {
    const now = performance.now();
    const live = this.#live;
    const lead = Math.max(leastLead, Math.min(now - this.#lastTick, mostLead));
    const reach = Math.min(...live.map((runner) => runner.status.sample + Math.max(1, Math.ceil(lead * runner.rate))));
    const room = (this.standInUntil || reach) - this.goal;
    // What cannot be learned in time is owed for half a second at most.
    const due =
      this.speed === Infinity ? Infinity : Math.min(this.#owed + (this.speed * (now - this.#lastTick)) / 1000, Math.max(1, this.speed / 2));
    const step = room === Infinity ? this.total : Math.max(0, Math.min(Math.floor(due), room));
    this.goal = Math.min(this.total, this.goal + step);
    this.#owed = due === Infinity ? 1 : due - step;
    this.#lastTick = now;
    this.#update();
  }

  #update(): void {
    for (const runner of this.runners.values()) runner.aim(this.suspended && this.replaying ? null : this.goal);
    if (this.replaying && (this.arrived || (this.playing && this.sample >= this.goal))) this.replaying = false;
    if (this.goal >= this.total && this.arrived) this.playing = false;
    const ticking = this.playing && !this.replaying && !this.suspended;
    if (ticking && !this.#timer) {
      this.#lastTick = performance.now();
      this.#owed = 1;
      this.#timer = setInterval(() => this.#tick(), tickMilliseconds);
    } else if (!ticking) {
      clearInterval(this.#timer);
      this.#timer = 0;
    }
    this.changed.emit();
  }
}
