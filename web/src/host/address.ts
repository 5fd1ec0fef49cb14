// Keeps the experiment in the address bar.

/** Changes of one setting within this many milliseconds share an entry in the history. */
const sameGesture = 2000;
/** Safari refuses more than 100 changes of address in 30 seconds. */
const leastGap = 320;

export class Address {
  /** Names a link that was opened, and the entries that its edits have added to the history. */
  visit = "";
  #last = { keys: "", time: 0 };
  #waiting: (() => void) | undefined;
  #timer = 0;
  #known = location.href;

  constructor(navigated: (link: string) => void) {
    this.#arrive(true);
    addEventListener("hashchange", () => {
      this.#arrive(location.href !== this.#known);
      this.#waiting = undefined;
      this.#known = location.href;
      navigated(this.read());
    });
  }

  /** Begins a visit for a link that the page opens by itself. */
  begin(): void {
    this.visit = String(Math.random());
    this.#last.keys = ""; // it is no part of the last gesture, however soon it follows
  }

  /** Takes up the visit of an entry that Back or Forward has come to. A new entry gets a new one. */
  #arrive(moved: boolean): void {
    this.begin();
    if (moved && typeof history.state === "string") this.visit = history.state;
    else this.#record("replaceState", this.visit);
  }

  #record(how: "pushState" | "replaceState", visit: string, address?: string): void {
    try {
      history[how](visit, "", address);
    } catch {
      // A sandboxed frame may not change its address, and shows none.
    }
  }

  read(): string {
    return location.search + location.hash;
  }

  /** Writes a link. With `keys`, the ones that were changed, it may start a new entry in the history. */
  write(link: string, keys = ""): void {
    // A frame's entries would land in its host's history.
    const push = keys !== "" && window === parent && (keys !== this.#last.keys || Date.now() - this.#last.time > sameGesture);
    this.#last = { keys, time: Date.now() };
    this.#change(link, push);
  }

  /** Rewrites the present entry, and leaves a gesture that is under way unbroken. */
  amend(link: string): void {
    this.#change(link, false);
  }

  #change(link: string, push: boolean): void {
    const { visit } = this;
    const change = (): void => {
      // An address that the user has just changed is not yet heard of, and must not be overwritten.
      if (location.href !== this.#known) return;
      const same = location.hash === `#${link}` && !location.search;
      this.#record(push && !same ? "pushState" : "replaceState", visit, `${location.pathname}#${link}`);
      this.#known = location.href;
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
