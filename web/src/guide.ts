// The article's script. A figure is a still until it is scrolled to, and then Fieldlab runs in a frame over it.

import { button, el } from "./kit/dom";

/** Each has its workers and a WebGL context. With two, reading the article passes the page's budget of memory. */
const mostLive = 1;
/** A figure starts once scrolling has rested for this many milliseconds, so that passing it costs nothing. */
const rest = 250;
const phone = matchMedia("(width < 40rem)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

class Figure {
  /** The share of its picture that is in view. */
  seen = 0;
  readonly picture: Element;
  readonly #element: HTMLElement;
  readonly #offers: HTMLButtonElement[];
  #frame: HTMLIFrameElement | undefined;

  constructor(element: HTMLElement, picture: Element) {
    this.#element = element;
    this.picture = picture;
    // Without this script, a caption's offers are links to the full page.
    this.#offers = [...element.querySelectorAll<HTMLAnchorElement>("a[data-link]")].map((anchor) => {
      const offer = button(anchor.text, () => this.#choose(offer), { "aria-pressed": "false", value: anchor.dataset.link });
      anchor.replaceWith(offer);
      return offer;
    });
    addEventListener("message", ({ source, data }) => {
      if (!this.#frame || source !== this.#frame.contentWindow || data?.fieldlab !== "progress") return;
      if (element.dataset.state !== "loading") return;
      // A frame that has something to complain of, such as a browser without WebGL2, would show less than the still.
      if (this.#frame.contentDocument?.querySelector(".notice.error")) element.dataset.state = "failed";
      // It says "paused" or "done" only once its pictures are drawn.
      if (element.dataset.state === "failed" || !["paused", "done"].includes(data.state)) return;
      element.dataset.state = "live";
      this.#frame.inert = false;
      if (!calm.matches) this.#post({ fieldlab: "play" });
    });
  }

  /** With reduced motion a figure opens at its end, as its still shows it. On a phone the target leaves its room to the learners. */
  get #link(): string {
    const chosen = this.#offers.find((offer) => offer.ariaPressed === "true")?.value ?? this.#element.dataset.link ?? "";
    const link = phone.matches ? chosen.replace("panels=target,", "panels=") : chosen;
    return calm.matches ? `${link}&at=${this.#element.dataset.samples}` : link;
  }

  start(): void {
    if (this.#frame) return;
    const title = `Live figure: ${this.picture.querySelector("img")?.alt}`;
    this.#frame = el("iframe", { src: `../#${this.#link}&play=0`, title, inert: true });
    this.#element.dataset.state = "loading";
    this.picture.append(this.#frame);
  }

  stop(): void {
    this.#frame?.remove();
    this.#frame = undefined;
    delete this.#element.dataset.state;
    for (const offer of this.#offers) offer.ariaPressed = "false";
  }

  #choose(chosen: HTMLButtonElement): void {
    for (const offer of this.#offers) offer.ariaPressed = String(offer === chosen && offer.ariaPressed !== "true");
    if (this.#element.dataset.state === "live") {
      this.#post({ fieldlab: "load", link: this.#link });
      return;
    }
    // A frame that is still loading may not hear a message.
    this.#frame?.remove();
    this.#frame = undefined;
    showLive(this);
  }

  #post(message: object): void {
    this.#frame?.contentWindow?.postMessage(message, "*");
  }
}

/** The figures that run, the one that was last in view first. */
let live: Figure[] = [];

function showLive(figure: Figure): void {
  live = [figure, ...live.filter((other) => other !== figure)];
  for (const old of live.splice(mostLive)) old.stop();
  figure.start();
}

const figures = [...document.querySelectorAll("figure")].map((element) => new Figure(element, element.firstElementChild ?? element));
let resting = 0;
const onScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, intersectionRatio } of entries)
      for (const figure of figures) if (figure.picture === target) figure.seen = intersectionRatio;
    clearTimeout(resting);
    resting = setTimeout(() => {
      const inView = figures.filter(({ seen }) => seen >= 0.4).sort((a, b) => a.seen - b.seen);
      inView.slice(-mostLive).forEach(showLive);
    }, rest);
  },
  { threshold: [0, 0.2, 0.45, 0.7, 1] },
);
// The first still has the line to itself.
addEventListener("load", () => {
  for (const { picture } of figures) onScreen.observe(picture);
});
