// Life on a slide of reveal.js: starting and stopping with it, and passing the clicker's keys on.

import type { Session } from "../engine/session";

const pageUp = 33;

export class Deck {
  readonly #session: Session;
  /** Whether a deck has shown this slide (true), has left it (false), or has said nothing. */
  #onSlide: boolean | undefined;
  /** Someone who came by the Tab key means the controls, and not the slides. */
  #tabbed = false;

  constructor(session: Session) {
    this.#session = session;
    this.#passKeys();
    // A deck speaks once, perhaps before this frame was there. Asked, it tells the frames of its present slide again.
    const onScreen = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      onScreen.disconnect();
      if (this.#onSlide === undefined) ask("startEmbeddedContent");
    });
    onScreen.observe(document.body);
    // A link that is opened later, as by a lesson's Reset, has missed the start of its slide.
    session.opened.on(({ form, fresh }) => {
      if (fresh && this.#onSlide && form.values.play === "slide") queueMicrotask(() => this.#start(false));
    });
  }

  /** Obeys a deck's message, and tells whether it was one. */
  obey(data: unknown): boolean {
    if (data !== "slide:start" && data !== "slide:stop") return false;
    const before = this.#onSlide;
    this.#onSlide = data === "slide:start";
    if (!this.#onSlide) this.#stop();
    // A repeated start is the answer to another frame, and must not undo a pause.
    else if (!before) this.#start(before === undefined);
    return true;
  }

  #start(first: boolean): void {
    const { clock, form } = this.#session;
    if (!form || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const at = Number(form.values.at);
    if ((form.values.play === "0" && form.given.includes("play")) || at >= clock.total) return;
    // A frame that does not wait for its slide cannot tell that it is on a transparent one, and has run unseen.
    if ((first && form.values.play === "1") || clock.goal >= clock.total) clock.seek(at);
    clock.play();
  }

  #stop(): void {
    this.#session.clock.halt();
    this.#tabbed = false;
    // The deck will unload this frame, and keys would then go nowhere.
    if (document.hasFocus()) parent.focus();
  }

  /** After a click in the frame its keys no longer reach the deck, so they are posted there. */
  #passKeys(): void {
    addEventListener("pointerdown", () => {
      this.#tabbed = false;
    });
    const onKey = (event: KeyboardEvent): void => {
      this.#tabbed ||= event.key === "Tab";
      const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea, dialog *");
      const paging = event.key === "PageUp" || event.key === "PageDown";
      const clicker = paging || (!this.#tabbed && !typing && /^(Arrow.*| |\.|b)$/.test(event.key));
      if (!clicker || event.ctrlKey || event.metaKey || event.altKey) return;
      const inDeck = this.#onSlide !== undefined;
      if (inDeck) event.preventDefault();
      // A posted key carries no Shift.
      if (inDeck || paging) ask("triggerKey", event.key === " " && event.shiftKey ? pageUp : event.keyCode);
    };
    addEventListener("keydown", onKey, { capture: true });
    addEventListener("keyup", ({ key }) => {
      this.#tabbed ||= key === "Tab";
    });
  }
}

/** Calls a method of the deck, if the host is one. */
function ask(method: string, ...args: unknown[]): void {
  parent.postMessage(JSON.stringify({ method, args }), "*");
}
