// Slow motion: the next sample goes through each stage of learning, on a copy of the learner.

import type { Session } from "../engine/session";
import { fromBase64 } from "../kit/bytes";
import { button, byId, closeButton, count, el, reveal, setText } from "../kit/dom";
import type { NarrateReply } from "../protocol/generated";
import type { Page } from "../stage/page";
import type { View } from "../stage/view";
import type { Inspector } from "./inspector";

export class SlowMotion {
  readonly #session: Session;
  readonly #view: View;
  readonly #page: Page;
  readonly #inspector: Inspector;
  readonly #sample = el("p", { role: "status" });
  readonly #back = button("◂ Back", () => this.#show(this.#stage - 1));
  readonly #next = button("", () => this.#forward(), { class: "primary" });
  #stories = new Map<string, NarrateReply>();
  #stage = 0;
  /** The runs and the sample that the stories are of, or nothing when slow motion is off. */
  #subject = "";

  constructor(session: Session, view: View, page: Page, inspector: Inspector) {
    this.#session = session;
    this.#view = view;
    this.#page = page;
    this.#inspector = inspector;
    const skip = button("Skip 100", () => session.clock.seek(session.clock.goal + 100), {
      title: "Learn 100 samples, and follow the next",
    });
    byId("story").append(
      this.#sample,
      el("div", { class: "buttons" }, this.#back, this.#next, skip),
      closeButton("Leave slow motion", () => this.#turn(false)),
    );
    byId("slow").onclick = () => this.#turn(!this.#subject);
    const follow = (): void => {
      if (this.#subject && session.clock.playing) this.#turn(false);
      else if (this.#subject && session.clock.arrived && !session.busy) void this.#fetch();
    };
    for (const signal of [session.clock.changed, session.changed]) signal.on(follow);
  }

  get #stages(): number {
    return Math.max(1, ...[...this.#stories.values()].map(({ scenes }) => scenes.length));
  }

  /** The sample in words, unless the lanes have different ones, as arms that learn from their own reaching do. */
  get #sharedSample(): string | undefined {
    const [first, ...others] = [...this.#stories.values()].map(({ sample }) => sample);
    return others.every((other) => other === first) ? (first ?? "") : undefined;
  }

  #turn(on: boolean): void {
    const { clock } = this.#session;
    this.#inspector.pin(null);
    this.#inspector.clear();
    this.#inspector.disabled = on;
    byId("slow").setAttribute("aria-pressed", String(on));
    byId("story").hidden = !on;
    if (on) clock.pause();
    this.#subject = on ? "none yet" : "";
    if (on) clock.seek(Math.min(clock.goal, clock.total - 1));
  }

  async #fetch(): Promise<void> {
    const { goal, runners, total } = this.#session.clock;
    if (goal >= total) return this.#turn(false);
    const { viewKeys = "", values = {} } = this.#session.form ?? {};
    const subject = `${goal} ${viewKeys} ${values.panels} ${[...runners.values()].map(({ task }) => task?.link)}`;
    if (subject === this.#subject) return;
    const first = this.#subject === "none yet";
    this.#subject = subject;
    const stories = new Map<string, NarrateReply>();
    // A lane that has diverged has no story; its card already says why.
    await Promise.allSettled(
      [...runners].map(async ([lane, { worker }]) => stories.set(lane, (await worker.call("narrate", { viewKeys })).value)),
    );
    if (subject !== this.#subject) return;
    this.#stories = stories;
    const dot = byId("stage").querySelector('.lane .slot:is([data-kind="map"], [data-kind="line"])') ? ", the dot" : "";
    setText(this.#sample, `Sample ${count(goal + 1)}${dot}: ${this.#sharedSample ?? "each lane has its own"}`);
    for (const lane of this.#page.lanes.keys()) if (!stories.has(lane)) this.#page.lanes.get(lane)?.explanation.hide();
    for (const lane of "abcd") this.#view.set(`${lane}.focus`);
    this.#show(0);
    // On a phone the first caption lies below the screen.
    const box = document.querySelector(".explanation:not([hidden])");
    if (first && box) reveal(box);
  }

  #forward(): void {
    if (this.#stage + 1 < this.#stages) this.#show(this.#stage + 1);
    else this.#session.clock.seek(this.#session.clock.goal + 1);
  }

  #show(stage: number): void {
    this.#stage = stage;
    this.#back.disabled = stage === 0;
    this.#next.textContent = stage + 1 < this.#stages ? "Next stage ▸" : "Next sample ▸";
    for (const [lane, { scenes, sample }] of this.#stories) {
      const [card, scene] = [this.#page.lanes.get(lane), scenes[Math.min(stage, scenes.length - 1)]];
      if (!card || !scene) continue;
      this.#view.set(`${lane}.focus`, fromBase64(scene.snapshot));
      card.explanation.show(
        el(
          "ol",
          { class: "stages" },
          ...scenes.map((other) => el("li", { "aria-current": other === scene ? "step" : undefined }, other.name)),
        ),
        ...(this.#sharedSample === undefined ? [el("p", {}, el("b", {}, sample))] : []),
        el("p", { class: "caption", role: "status" }, scene.caption),
      );
    }
  }
}
