// The box on a lane's card in which the inspector and slow motion write.

import { el } from "../kit/dom";

/** A preview needs this many rem of the controls' height. */
const previewHeight = 6.5;

export class Explanation {
  readonly element = el("div", { class: "explanation", hidden: true });
  readonly #foot: HTMLElement;

  /** It stands in for the card's foot. */
  constructor(foot: HTMLElement) {
    this.#foot = foot;
  }

  /** Shows what lasts only while a pointer rests, and so takes no room of its own. */
  preview(...content: Node[]): void {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.hide();
    this.#fill(this.#foot.offsetHeight >= previewHeight * rem ? "foot" : "head", content);
  }

  /** Shows all of the content. Until it is hidden the box only grows, so that the pictures hold still. */
  show(...content: Node[]): void {
    const { style } = this.element;
    this.#fill("own", content);
    style.minHeight = `${this.element.offsetHeight}px`;
  }

  hide(): void {
    this.element.hidden = true;
    this.releaseHeight();
  }

  /** Gives up the height that it has grown to. */
  releaseHeight(): void {
    this.element.style.minHeight = "";
  }

  #fill(place: "own" | "foot" | "head", content: Node[]): void {
    this.element.dataset.place = place;
    this.element.replaceChildren(...content);
    this.element.hidden = false;
  }
}
