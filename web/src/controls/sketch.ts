// A pad for drawing points by hand: in one colour a function of one input, and in several the classes of two.

import { button, el } from "../kit/dom";
import { Draft } from "../kit/draft";

type Point = readonly [x: number, y: number, pen: number];

/** The least distance between the points of one stroke, and the eraser's reach, as shares of the pad. */
const spacing = 0.02;
const reach = 0.06;

/** Each pen draws one class, in the colour and shape that the pictures will give it. */
const pens = ["A", "B", "C", "D"];

const draft = new Draft<Point[]>();

export class SketchPad {
  readonly element = el("div", {
    class: "pad",
    role: "img",
    "aria-label": "Drawing pad. From the keyboard, type the points into the box beside it.",
  });
  readonly #eraser = button("Erase", () => this.#erase(!this.#erasing), { "aria-pressed": "false" });
  readonly #undo = button("Undo", () => this.#show(this.#before.pop() ?? this.#points));
  readonly #pens = pens.map((name, pen) => {
    const element = button("", () => this.#take(pen), { class: "pen", "aria-label": `Draw class ${name}`, title: `Draw class ${name}` });
    element.append(el("i", { "data-pen": pen }));
    return element;
  });
  readonly tools = [el("span", { class: "pens" }, ...this.#pens), this.#eraser, this.#undo, button("Clear", () => this.#clear())];
  #points: Point[] = [];
  /** The drawing as it was before each stroke. */
  readonly #before: Point[][] = [];
  #erasing = false;
  #pen = 0;

  constructor(points: number[][]) {
    this.#show(draft.resume(points.map(([x = 0, y = 0, pen = 0]) => [x, y, pen])));
    this.#take(0);
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.#before.push(this.#points);
      this.#touch(event);
    });
    this.element.addEventListener("pointermove", (event) => this.#touch(event));
  }

  get csv(): string {
    const classes = new Set(this.#points.map(([, , pen]) => pen)).size > 1;
    const rows = this.#points.map(([x, y, pen]) => [x.toFixed(4), y.toFixed(4), ...(classes ? [pens[pen]] : [])].join());
    return [classes ? "x,y,class" : "x,y", ...rows].join("\n");
  }

  #take(pen: number): void {
    this.#pen = pen;
    this.#erase(false);
    for (const [i, element] of this.#pens.entries()) element.ariaPressed = String(i === pen);
  }

  #touch(event: PointerEvent): void {
    const { left, bottom, width, height } = this.element.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    if (!this.element.hasPointerCapture(event.pointerId) || Math.min(x, y) < 0 || Math.max(x, y) > 1) return;
    const away = ([otherX, otherY]: Point = [-1, -1, 0]): number => Math.hypot(x - otherX, y - otherY);
    if (this.#erasing) this.#show(this.#points.filter((point) => away(point) > reach));
    else if (event.type === "pointerdown" || away(this.#points.at(-1)) >= spacing) this.#show([...this.#points, [x, y, this.#pen]]);
  }

  #erase(erasing: boolean): void {
    this.#erasing = erasing;
    this.#eraser.ariaPressed = String(erasing);
  }

  #clear(): void {
    this.#before.push(this.#points);
    this.#erase(false);
    this.#show([]);
  }

  #show(points: Point[]): void {
    this.#points = points;
    draft.keep(points);
    this.#undo.disabled = this.#before.length === 0;
    this.element.replaceChildren(
      ...points.map(([x, y, pen]) => {
        const dot = el("i", { "data-pen": pen });
        Object.assign(dot.style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
        return dot;
      }),
    );
  }
}
