// Life in a frame: the host's messages. docs/embedding.md is the contract.

import { ignoreGone } from "../engine/client";
import type { Session } from "../engine/session";
import type { Report } from "../protocol/generated";
import { Deck } from "./deck";

const longestLink = 100_000;
/** Milliseconds between progress events. */
const progressGap = 200;

export class Embed {
  readonly #session: Session;
  #state = "loading";
  #lastProgress = { time: 0, sample: -1 };

  constructor(session: Session) {
    this.#session = session;
    const early = window.fieldlabEarly ?? [];
    window.fieldlabEarly = undefined;
    if (window === parent) return;
    const deck = new Deck(session);
    // Messages wait for the first link, and for each other: "load" then "seek" must work.
    let queue = session.changed.until(() => session.form !== undefined).then(() => post({ fieldlab: "ready" }));
    const receive = ({ source, data }: MessageEvent): void => {
      if (source !== parent) return;
      queue = queue.then(() => session.changed.until(() => !session.busy)).then(() => void (deck.obey(data) || this.#obey(data)));
    };
    early.forEach(receive);
    addEventListener("message", receive);
    session.opened.on(({ form }) => form.faults.length > 0 && post({ fieldlab: "error", message: form.faults.join("\n") }));
  }

  /** Tells the host how the page stands. */
  tell(state: string, report: () => Promise<Report>): void {
    if (window === parent) return;
    const { sample, total } = this.#session.clock;
    const news = state !== this.#state;
    this.#state = state;
    if (
      state === "loading" ||
      (!news && (sample === this.#lastProgress.sample || (state === "running" && Date.now() - this.#lastProgress.time < progressGap)))
    )
      return;
    this.#lastProgress = { time: Date.now(), sample };
    post({ fieldlab: "progress", state, sample, samples: total });
    // The link stays out of it: it may carry data that the viewer dropped in.
    if (news && state === "done") void report().then(({ results }) => post({ fieldlab: "done", results }), ignoreGone);
  }

  #obey(data: unknown): void {
    const { clock, form } = this.#session;
    if (typeof data !== "object" || data === null || !("fieldlab" in data)) return;
    const { fieldlab, link, sample } = data as Record<string, unknown>;
    const refuse = (message: string): void => post({ fieldlab: "error", message });
    if (fieldlab === "play") clock.play();
    else if (fieldlab === "pause") clock.halt();
    else if (fieldlab === "seek") {
      if (typeof sample === "number" && Number.isInteger(sample) && sample >= 0 && sample <= clock.total) clock.seek(sample);
      else refuse(`seek needs a sample: a whole number from 0 to ${clock.total}`);
    } else if (fieldlab === "load") {
      if (typeof link !== "string" || link.length > longestLink) refuse(`load needs a link: text of ${longestLink} characters at most`);
      else this.#session.open(form?.values.embed === "1" && !/(^|[#?&])embed=/.test(link) ? `${link}&embed=1` : link);
    } else refuse("the commands are load, play, pause and seek");
  }
}

function post(message: object): void {
  parent.postMessage(message, "*");
}
