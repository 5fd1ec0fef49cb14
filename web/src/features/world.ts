// Playing in a world: watching an episode, and racing the agents by keys or fingers.

import type { Session } from "../engine/session";
import { button, count, el, reveal, setText } from "../kit/dom";
import { bodyOf, shows } from "../protocol/form";
import type { World } from "../protocol/generated";
import { type Motion, mostTicks, noWish, tickMilliseconds } from "../stage/motion";
import { placeBar } from "./handle";

const arrowKeys: Record<string, string> = { ArrowLeft: "l", ArrowRight: "r", ArrowDown: "d", ArrowUp: "u" };

function whole(value = 0): string {
  return count(Math.round(value)).replace("-", "−");
}

export class WorldBar {
  readonly #session: Session;
  readonly #motion: Motion;
  readonly #said = el("p", { role: "status" });
  readonly #race = button("", () => this.#ask(!this.#racing));
  readonly #watch = button("Watch it", () => this.#ask(false));
  readonly #steering = el("div", { class: "steering", role: "group", "aria-label": "Steering" });
  readonly #bar = el(
    "section",
    { class: "body-bar", "aria-label": "The world", hidden: true },
    this.#said,
    el("div", { class: "routes" }, this.#steering, this.#watch, this.#race),
  );
  #world: World | undefined;
  #wishes = 0;
  /** Each lane's returns in the episode that was asked for. */
  readonly #returns = new Map<string, number[]>();
  /** The keys that are down, the latest last, and one that has been pressed since the last frame. */
  #down: string[] = [];
  #tapped = "";

  constructor(session: Session, motion: Motion) {
    this.#session = session;
    this.#motion = motion;
    session.opened.on(({ form }) => {
      this.#bar.hidden = !(bodyOf(form) === "world" && shows(form, "controls", "world"));
      placeBar(this.#bar);
      if (JSON.stringify(form.problem.world) === JSON.stringify(this.#world)) return;
      this.#world = form.problem.world ?? undefined;
      this.#steering.replaceChildren(...(this.#world?.steering ?? []).map((each) => this.#steeringButton(each)));
      this.#end();
    });
    motion.moved.on(([lane, reply]) => {
      if (reply && motion.wish.number > 0) this.#hear(lane, reply.returns);
      // The episode has been cut short, by a seek or by a hand.
      else if (motion.wish.number > 0 || this.#watch.hidden) this.#end();
    });
    // While a race is on, the arrow keys steer wherever the focus is, but for a box or a menu.
    const onKey = (event: KeyboardEvent): void => {
      const key = arrowKeys[event.key];
      if (!this.#racing || (event.target instanceof Element && event.target.matches("input, select, textarea"))) return;
      if (event.key === "Escape") this.#ask(false);
      if (!key) return;
      event.preventDefault();
      this.#press(key, event.type === "keydown");
    };
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, { capture: true });
    addEventListener("blur", () => this.#down.splice(0));
  }

  get #racing(): boolean {
    return this.#motion.wish.race;
  }

  #steeringButton({ key, symbol, name }: World["steering"][number]): HTMLElement {
    const element = el("button", { type: "button", "aria-label": name, title: name, tabindex: -1 }, symbol);
    element.onpointerdown = () => this.#press(key, true);
    element.onpointerup = element.onpointerleave = () => this.#press(key, false);
    element.oncontextmenu = (event) => event.preventDefault(); // a finger that rests on it means to steer
    return element;
  }

  #press(key: string, down: boolean): void {
    this.#down = [...this.#down.filter((other) => other !== key), ...(down ? [key] : [])];
    if (down) this.#tapped = key;
  }

  #ask(race: boolean): void {
    this.#returns.clear();
    [this.#down, this.#tapped] = [[], ""];
    this.#motion.ask({ number: ++this.#wishes, race, keys: "" });
    this.#show(race ? "You are grey. Your first arrow key or button starts the race." : "");
    const picture = document.querySelector(".slot.body");
    if (picture) reveal(picture);
    if (race) void this.#recordKeys();
  }

  /** Notes the key that is down at each tick, from the first press to the race's end. */
  async #recordKeys(): Promise<void> {
    const { wish } = this.#motion;
    for (let last = performance.now(); this.#motion.wish === wish; await new Promise(requestAnimationFrame)) {
      const ticks = Math.floor((performance.now() - last) / tickMilliseconds);
      last += ticks * tickMilliseconds;
      const key = this.#down.at(-1) ?? this.#tapped;
      if (ticks === 0 || !(wish.keys || key)) continue;
      wish.keys += (key || " ").repeat(Math.min(ticks, mostTicks));
      this.#tapped = "";
    }
  }

  #hear(lane: string, returns: number[]): void {
    if (returns.length > 0) this.#returns.set(lane, returns);
    const lanes = this.#session.form?.lanes ?? [];
    if (!lanes.every(({ id }) => this.#returns.has(id))) return;
    const yours = returns.slice(1).map((value) => `you ${whole(value)}`);
    const theirs = lanes.map(({ id, name }) => `${name} ${whole(this.#returns.get(id)?.[0])}`);
    this.#end(`Returns: ${[...yours, ...theirs].join(", ")}.`);
  }

  #end(result = ""): void {
    this.#motion.wish = noWish;
    this.#show(result);
  }

  #show(words: string): void {
    setText(this.#said, words || (this.#world?.hint ?? ""));
    setText(this.#race, this.#racing ? "Give up" : "Race it");
    this.#watch.hidden = this.#racing;
    this.#steering.hidden = !this.#racing;
  }
}
