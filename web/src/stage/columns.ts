// Sets the cards in a grid: all lanes side by side if each gets room enough, and otherwise in rows.

import { byId } from "../kit/dom";

/** In rem: the least width of a lane, the target's if it has controls, the + button's, and the gap between them. */
const widths = { lane: 12, target: 15, add: 1.8, gap: 0.6 };

/** The sizes of type that an embed tries in turn, until it fits its frame. */
const shrinking = [1, 0.92, 0.84, 0.76, 0.68, 0.6];

export interface Plan {
  /** The target's card, if it is shown, and whether it may shrink. */
  target: "none" | "firm" | "yielding";
  lanes: HTMLElement[];
  /** A lane's width against the target's. */
  share: number;
  add: boolean;
}

export class Columns {
  readonly #element: HTMLElement;
  #plan: Plan | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    // Setting the grid inside the observer's call would resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(byId("sheet"), { box: "border-box" });
  }

  show(plan: Plan): void {
    this.#plan = plan;
    // By then the rest of the page, such as a lesson, shows the same form.
    queueMicrotask(() => this.#fit());
  }

  #fit(): void {
    const [root, sheet] = [document.documentElement, byId("sheet")];
    for (const fit of root.dataset.embed === "1" ? shrinking : [1]) {
      root.style.setProperty("--fit", fit < 1 ? String(fit) : null);
      this.#arrange();
      if (sheet.scrollHeight <= sheet.clientHeight) break;
    }
    // A scroll bar may have come or gone.
    this.#arrange();
  }

  #arrange(): void {
    if (!this.#plan) return;
    const { target, lanes, share, add } = this.#plan;
    const least = { none: 0, firm: widths.target, yielding: 0.7 * widths.lane }[target];
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const room = this.#element.clientWidth / rem - (least && least + widths.gap) - (add ? widths.add + widths.gap : 0);
    const most = Math.max(1, Math.floor((room + widths.gap) / (widths.lane + widths.gap)));
    const across = Math.ceil(lanes.length / Math.ceil(lanes.length / most));
    this.#element.style.setProperty(
      "--columns",
      `${least ? `minmax(${least}rem, 1fr)` : ""} repeat(${across}, minmax(${Math.min(widths.lane, room)}rem, ${share}fr)) ${add ? "auto" : ""}`,
    );
    lanes.forEach((lane, i) => {
      // A card has three rows, and a fourth parts it from the card below.
      lane.style.gridArea = `${1 + 4 * Math.floor(i / across)} / ${(least ? 2 : 1) + (i % across)} / span 3`;
    });
  }
}
