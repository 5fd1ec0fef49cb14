// The fixed learner's classifiers, as bars to drag, add and remove.

import { button, closeButton, el, reveal } from "../kit/dom";
import { isDrag, onSlide } from "../kit/gesture";
import type { Control, Problem } from "../protocol/generated";
import { edits, textBox } from "./controls";

type Interval = [low: number, high: number];

const notches = 200;

export class Intervals {
  readonly #rows = el("div", { class: "rows" });
  readonly #text = textBox({ "aria-label": "Classifiers' intervals" }, (text) => edits.emit({ [this.#key]: text }));
  readonly element = el(
    "div",
    { class: "intervals" },
    this.#rows,
    el(
      "div",
      { class: "row" },
      button("Add classifier", () => this.#add()),
      this.#text.element,
    ),
  );
  #key = "";
  #domain: Interval = [0, 1];
  #intervals: Interval[] = [];

  show(control: Control, problem: Problem): void {
    this.#key = this.#text.element.name = control.key;
    this.#text.element.title = control.help;
    this.#domain = [problem.low, problem.high];
    this.#text.show(control);
    if (this.#rows.matches(":active") && control.value.split(",").length === this.#intervals.length) return;
    this.#intervals = control.value.split(",").map((pair) => pair.split(":").map(Number) as Interval);
    this.#draw();
  }

  #value(notch: number): number {
    const [low, high] = this.#domain;
    const step = 10 ** (Math.floor(Math.log10(high - low)) - 4);
    return notch === 0
      ? low
      : notch === notches
        ? high
        : Number((step * Math.round((low + ((high - low) * notch) / notches) / step)).toPrecision(12));
  }

  #notch(value: number): number {
    const [low, high] = this.#domain;
    return Math.min(notches, Math.max(0, Math.round((notches * (value - low)) / (high - low))));
  }

  #change(intervals: Interval[]): void {
    this.#intervals = intervals;
    this.#draw();
    edits.emit({ [this.#key]: intervals.map((interval) => interval.join(":")).join(",") });
  }

  #add(): void {
    this.#change([...this.#intervals, [this.#value(notches / 4), this.#value((3 * notches) / 4)]]);
    this.#rows.scrollTop = this.#rows.scrollHeight;
    reveal(this.element);
  }

  /** Puts an interval's ends at notches. An end that stays at its notch, or meets another interval's, takes that exact value. */
  #move(index: number, ...ends: Interval): void {
    const known = [this.#intervals[index] ?? [], ...this.#intervals].flat();
    const moved = ends.map((notch) => known.find((value) => this.#notch(value) === notch) ?? this.#value(notch)) as Interval;
    this.#change(this.#intervals.with(index, moved));
  }

  #draw(): void {
    while (this.#rows.children.length > this.#intervals.length) this.#rows.lastChild?.remove();
    while (this.#rows.children.length < this.#intervals.length) this.#rows.append(this.#row(this.#rows.children.length));
    this.#intervals.forEach((interval, i) => {
      const row = this.#rows.children[i] as HTMLElement;
      row.querySelectorAll("input").forEach((end, side) => {
        const value = interval[side] ?? 0;
        end.value = String(this.#notch(value));
        end.setAttribute("aria-valuetext", String(value));
        row.style.setProperty(side ? "--high" : "--low", String(this.#notch(value) / notches));
      });
      for (const remove of row.querySelectorAll("button")) remove.disabled = this.#intervals.length === 1;
    });
  }

  #row(index: number): HTMLElement {
    const end = (name: string): HTMLInputElement =>
      el("input", { type: "range", max: notches, "aria-label": `${name} of classifier ${index + 1}` });
    const [low, high, bar] = [end("Start"), end("End"), el("span", { class: "bar" })];
    const track = el("span", { class: "track" }, bar, low, high);
    onSlide(low, () => this.#move(index, Math.min(low.valueAsNumber, high.valueAsNumber - 1), high.valueAsNumber));
    onSlide(high, () => this.#move(index, low.valueAsNumber, Math.max(high.valueAsNumber, low.valueAsNumber + 1)));
    bar.addEventListener("pointerdown", (down) => {
      const [from, to] = [low.valueAsNumber, high.valueAsNumber];
      bar.setPointerCapture(down.pointerId);
      bar.onpointermove = (move) => {
        if (!bar.hasPointerCapture(move.pointerId) || !isDrag(down, move)) return;
        const shift = Math.max(-from, Math.min(notches - to, Math.round((notches * (move.clientX - down.clientX)) / track.clientWidth)));
        this.#move(index, from + shift, to + shift);
      };
    });
    const remove = closeButton(`Remove classifier ${index + 1}`, () => this.#change(this.#intervals.filter((_, i) => i !== index)));
    return el("div", { class: "row" }, el("span", { class: "index" }, String(index + 1)), track, remove);
  }
}
