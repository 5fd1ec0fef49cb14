// Says whether a challenge's goal is met, and gives the link to hand in.

import { ignoreGone } from "../engine/client";
import type { Session } from "../engine/session";
import { base } from "../host/address";
import { openDialog } from "../kit/dialog";
import { button, el } from "../kit/dom";
import { coalesced } from "../kit/signal";
import { copyable } from "./share";
import type { Studies } from "./studies";

export class Challenge {
  readonly verdict = el("p", { class: "verdict", role: "status" });
  readonly #skip = button("Skip to the end", () => this.#session.clock.seek(this.#session.clock.total));
  readonly #handIn = button("Hand in…", () => this.#offerLink());
  readonly buttons = [this.#skip, this.#handIn];
  readonly #session: Session;
  readonly #studies: Studies;
  /** What the verdict on show is about. */
  #judged = "";
  #link = "";

  constructor(session: Session, studies: Studies) {
    this.#session = session;
    this.#studies = studies;
    for (const signal of [session.changed, session.clock.changed, studies.changed]) signal.on(() => this.#follow());
  }

  get #ended(): boolean {
    const { clock, form } = this.#session;
    return clock.goal >= clock.total && clock.arrived && !this.#studies.doing && !form?.wanted;
  }

  get #subject(): string {
    const { form, busy } = this.#session;
    return form?.lesson?.goal && !busy ? `${form.link} ${this.#ended}` : "";
  }

  #follow(): void {
    if (this.#subject === this.#judged) return;
    this.#judged = this.#subject;
    // A verdict never outlasts its run.
    if (this.verdict.dataset.verdict !== "changed") this.#say("open", "The run is judged at its end.");
    this.#skip.hidden = this.#ended;
    this.#handIn.disabled = true;
    if (this.#subject) this.#judge();
  }

  readonly #judge = coalesced(() => this.#ask().catch(ignoreGone));

  async #ask(): Promise<void> {
    const [subject, ended, link] = [this.#subject, this.#ended, this.#session.form?.link ?? ""];
    if (!subject) return;
    const results = ended ? (await this.#studies.outcomes()).map(({ result }) => result) : [];
    const { verdict, reasons, handIn } = (await this.#session.linkWorker.call("judge", { link, results })).value;
    if (subject !== this.#subject) return;
    this.#link = handIn;
    this.#handIn.disabled = false;
    const why = `${reasons.join("; ")}.`;
    if (verdict === "changed") this.#say(verdict, el("b", {}, "This is another problem, and does not count: "), why);
    else if (ended) this.#say(verdict, el("b", {}, verdict === "met" ? "✓ Met. " : "✗ Not met. "), why);
    else this.#say("open", "The run is judged at its end.");
    this.#handIn.classList.toggle("primary", ended && verdict === "met");
  }

  #say(verdict: string, ...words: (Node | string)[]): void {
    this.verdict.dataset.verdict = verdict;
    this.verdict.replaceChildren(...words);
    this.#handIn.classList.remove("primary");
  }

  #offerLink(): void {
    const link = copyable("Link", 4);
    link.show(`${base()}#${this.#link}`);
    openDialog(
      "Hand in",
      el("p", {}, "Send this link to your teacher. It holds your settings, from which the run can be made again."),
      this.verdict.cloneNode(true),
      link.element,
    );
    void link.copy();
  }
}
