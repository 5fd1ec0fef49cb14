// Keeps the experiment in the address bar.

import { carriedBytes } from "./onefile";

/** Changes of one setting within this many milliseconds share an entry in the history. */
const sameGesture = 2000;
/** Safari refuses more than 100 changes of address in 30 seconds. */
const leastGap = 320;

export class Address {
  #last = { keys: "", time: 0 };
  #waiting: (() => void) | undefined;
  #timer = 0;
  #known = location.href;

  constructor(navigated: (link: string) => void) {
    addEventListener("hashchange", () => {
      this.#waiting = undefined;
      this.#last.keys = "";
      this.#known = location.href;
      navigated(this.read());
    });
  }

  /** The address's link, or else the one that a saved file was made with. */
  read(): string {
    const own = location.search + location.hash;
    return own.length > 1 ? own : new TextDecoder().decode(carriedBytes("link"));
  }

  /** Writes a link. With `keys`, the ones that were changed, it may start a new entry in the history. */
  write(link: string, keys = ""): void {
    // A frame's entries would land in its host's history.
    const push = keys !== "" && window === parent && (keys !== this.#last.keys || Date.now() - this.#last.time > sameGesture);
    this.#last = { keys, time: Date.now() };
    const change = (): void => {
      // An address that the user has just changed is not yet heard of, and must not be overwritten.
      if (location.href !== this.#known || (location.hash === `#${link}` && !location.search)) return;
      try {
        history[push ? "pushState" : "replaceState"](null, "", `${location.pathname}#${link}`);
        this.#known = location.href;
      } catch {
        // A sandboxed frame may not change its address, and shows none.
      }
    };
    if (push) this.#waiting?.();
    this.#waiting = change;
    if (push || !this.#timer) this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#waiting ? setTimeout(() => this.#flush(), leastGap) : 0;
    this.#waiting?.();
    this.#waiting = undefined;
  }
}

/** The page's own address, without a link. */
export function base(): string {
  return location.href.replace(/[?#].*/s, "");
}
