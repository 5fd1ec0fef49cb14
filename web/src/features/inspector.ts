// Shows, for one place, which fields answer there and with what.

import { Gone } from "../engine/client";
import type { Session } from "../engine/session";
import { button, closeButton, count, el, figure, percent, reveal, table } from "../kit/dom";
import { coalesced, Signal, sleep } from "../kit/signal";
import type { Inspection } from "../protocol/generated";
import type { LaneCard } from "../stage/cards";
import type { Page } from "../stage/page";
import { type Spot, windowOf, within } from "../stage/scene";
import type { View } from "../stage/view";

/** A longer list is cut here until the rest is asked for, because it is made anew as the run goes on. */
const mostRows = 60;

export class Inspector {
  /** Set while slow motion uses the cards' boxes and the view's highlights. */
  disabled = false;
  /** Tells which of a lane's fields answer at the place, if any. */
  readonly found = new Signal<{ lane: string; fields: number[] }>();
  readonly #session: Session;
  readonly #view: View;
  readonly #page: Page;
  readonly #chosen = new Map<string, number>();
  #pinned = false;
  /** The lanes whose whole list has been asked for. */
  readonly #unfolded = new Set<string>();
  /** The lane whose box is to be scrolled to, once it is filled. */
  #clicked = "";

  constructor(session: Session, view: View, page: Page) {
    this.#session = session;
    this.#view = view;
    this.#page = page;
    session.clock.changed.on(() => view.pointing.cursor && this.#refresh());
    session.opened.on(({ form, previous, fresh }) => {
      if (fresh || String(form.problem.inputs) !== String(previous?.problem.inputs)) this.pin(null);
      // A moved slice, or another output, has other fields at the place.
      else if (view.pointing.cursor && form.viewKeys !== previous?.viewKeys) this.#refresh();
    });
  }

  hover(place: Spot | null): void {
    if (!this.#pinned) this.#move(place);
  }

  /** Holds the cursor at a place, so that its fields can be chosen. */
  pin(place: Spot | null, lane = ""): void {
    this.#clicked = lane;
    this.#unfolded.clear();
    this.#pinned = place !== null && !this.disabled;
    this.#chosen.clear();
    this.#move(place);
  }

  #move(place: Spot | null): void {
    if (this.disabled || (!place && !this.#view.pointing.cursor)) return;
    this.#view.cursor = place;
    if (place) this.#refresh();
    else this.clear();
  }

  clear(): void {
    for (const lane of "abcd") this.#view.set(`${lane}.focus`);
    for (const [lane, card] of this.#page.lanes) {
      card.explanation.hide();
      this.found.emit({ lane, fields: [] });
    }
  }

  readonly #refresh = coalesced(async () => {
    const { runners, playing } = this.#session.clock;
    await Promise.all([...runners.keys()].map((lane) => this.#inspect(lane)));
    await sleep(playing ? 120 : 20);
  });

  async #inspect(lane: string): Promise<void> {
    const [place, runner, card] = [this.#view.pointing.cursor, this.#session.clock.runners.get(lane), this.#page.lanes.get(lane)];
    const { form } = this.#session;
    if (!place || !runner?.task || !card || !form) return;
    try {
      const request = { ...within(place, windowOf(form)), field: this.#chosen.get(lane) ?? 0, viewKeys: form.viewKeys };
      const { value, bytes } = await runner.worker.call("inspect", request);
      if (!this.#view.pointing.cursor) return;
      // The details are always of a field that answers here.
      const first = value.votes[0]?.field ?? 0;
      if (this.#pinned && !value.votes.some(({ field }) => field === request.field) && first !== request.field) {
        this.#chosen.set(lane, first);
        return await this.#inspect(lane);
      }
      this.#view.set(`${lane}.focus`, bytes);
      this.#show(card, lane, value);
      this.found.emit({ lane, fields: value.votes.map(({ field }) => field) });
    } catch (error) {
      if (!(error instanceof Gone)) card.explanation.hide();
    }
  }

  #show({ explanation }: LaneCard, lane: string, found: Inspection): void {
    const { place, truth, prediction, confidence, actions, votes, chosen } = found;
    const box = explanation.element;
    const listed = this.#unfolded.has(lane) ? votes : votes.slice(0, mostRows);
    const content = JSON.stringify([place, prediction, found.class, votes, chosen, this.#pinned, listed.length]);
    // Rebuilding under a pressed button would lose its click.
    if ((!box.hidden && box.dataset.content === content) || box.matches(":active")) return;
    const noun = this.#session.form?.lanes.find(({ id }) => id === lane)?.noun.slice(0, -1) ?? "field";
    const choose = (field: number): HTMLElement =>
      button(`#${field}`, () => this.#choose(lane, field), { "aria-pressed": String(field === chosen?.field), value: field });
    const answer =
      confidence === null
        ? `uncovered; the nearest says ${figure(prediction, 4)}`
        : `predicted ${figure(prediction, 4)} ± ${figure(confidence, 2)}`;
    const rows = listed.map((vote) => [choose(vote.field), vote.class ?? figure(vote.value, 4), percent(vote.share)]);
    const rest = votes.slice(listed.length);
    if (rest.length > 0) {
      const more = button(`${count(rest.length)} more`, () => this.#unfold(lane), { value: "more" });
      rows.push([more, "", percent(rest.reduce((sum, { share }) => sum + share, 0))]);
    }
    const heading = `${rest.length > 0 ? `${listed.length} of ` : ""}${count(votes.length)} ${noun}${votes.length === 1 ? "" : "s"}`;
    const list = el("div", { class: "votes" }, table([[heading, "says", "share"], ...rows]));

    const [scrolled, focused] = [box.querySelector(".votes")?.scrollTop ?? 0, box.querySelector<HTMLButtonElement>("button:focus")?.value];
    explanation[this.#pinned ? "show" : "preview"](
      el(
        "p",
        { role: this.#pinned && !this.#session.clock.playing ? "status" : undefined },
        el("b", {}, place),
        found.class ? ` · ${found.class}` : `${truth === null ? "" : ` · true ${figure(truth, 4)}`} · ${actions || answer}`,
      ),
      noun && (votes.length > 0 || !actions)
        ? el(
            "div",
            { class: "findings" },
            list,
            chosen ? details(chosen) : el("p", { class: "hint" }, this.#pinned ? "" : `Click to hold this place and choose a ${noun}.`),
          )
        : el("p", { class: "hint" }, noun ? "No field holds a value here." : "It has no fields to list: all of it answers everywhere."),
      ...(this.#pinned ? [closeButton("Close the inspector", () => this.pin(null))] : []),
    );
    box.dataset.content = content;
    if (this.#clicked === lane && this.#pinned) {
      this.#clicked = "";
      reveal(box);
    }
    list.scrollTop = scrolled;
    for (const again of box.querySelectorAll("button")) if (again.value === focused) again.focus({ preventScroll: true });
  }

  #unfold(lane: string): void {
    this.#unfolded.add(lane);
    this.#refresh();
  }

  #choose(lane: string, field: number): void {
    this.#chosen.set(lane, field);
    this.#refresh();
  }
}

function details({ field, height, slopes, weights, error, fitness, experience, copies }: NonNullable<Inspection["chosen"]>): HTMLElement {
  const list = (values: number[]): string => values.map((value) => figure(value)).join(", ");
  // Where nothing evolves, fitness is 0 or 1, and each field is its only copy.
  const evolved =
    copies > 1 || !Number.isInteger(fitness) ? `, fitness ${figure(fitness, 2)}, ${copies} ${copies === 1 ? "copy" : "copies"}` : "";
  const measured = error === 0 ? "no error measured yet" : `error ${figure(error, 2)}`;
  return el(
    "div",
    { class: "details" },
    el("p", {}, el("b", {}, `#${field}`), `: ${measured}${evolved}, experience ${count(experience)} samples`),
    el("p", {}, `At its centre: ${figure(height)}, slope ${list(slopes)}`),
    el("p", { title: "As the learner holds them, for its own scaled inputs" }, `Weights: ${list(weights)}`),
  );
}
