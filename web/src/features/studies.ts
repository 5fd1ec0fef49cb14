// The runs that an experiment needs beyond its lanes' own: further seeds, a sweep, tuning, a fair comparison.

import { Gone, ignoreGone } from "../engine/client";
import { Pool } from "../engine/pool";
import type { Session } from "../engine/session";
import { fromBase64 } from "../kit/bytes";
import { button, el, messageOf, timeLeft } from "../kit/dom";
import { dismiss, notify } from "../kit/notices";
import { coalesced, Signal, sleep } from "../kit/signal";
import { searches } from "../protocol/form";
import type { Form, Job, Outcome, Report, Round, Summary } from "../protocol/generated";
import type { View } from "../stage/view";

/** A dragged slider starts no pool until it has rested for this many milliseconds. */
const debounce = 150;

function searchOf(form: Form): string | undefined {
  return searches.find((key) => form.values[key] === "1");
}

export class Studies {
  readonly changed = new Signal();
  readonly pool = new Pool();
  readonly summaries = new Map<string, Summary>();
  /** Which lanes are better, once all seeds have ended. */
  verdicts: string[] = [];
  /** The last round of a sweep that has ended. */
  swept: Round | undefined;
  /** What is under way, in words, or nothing. */
  doing = "";
  readonly #session: Session;
  readonly #view: View;
  readonly #progress = el("span");
  #subject = "";
  /** Whether the runs of all seeds have ended. */
  #seeded = false;
  #cancel = new AbortController();

  constructor(session: Session, view: View) {
    this.#session = session;
    this.#view = view;
    session.opened.on(({ form }) => this.#open(form));
    // A study's place is lost with the link worker. Its finished runs are still in the pool.
    session.linkWorker.replaced.on(() => {
      if (!this.doing || !session.form) return;
      this.#subject = "";
      this.#open(session.form);
    });
  }

  /** Every lane's and seed's outcome at the present sample. */
  async outcomes(): Promise<Outcome[]> {
    const { clock, changed } = this.#session;
    await changed.until(() => !this.#session.busy && this.#session.form !== undefined);
    await clock.changed.until(() => clock.playing || clock.suspended || clock.arrived);
    const form = this.#session.form as Form;
    if (form.values.runs !== "1")
      return this.pool.run(seedJobs(form, clock.goal), this.#session.fileFor(form), new AbortController().signal);
    return Promise.all([...clock.runners.values()].map(async ({ worker }) => (await worker.call("outcome", {})).value));
  }

  async report(): Promise<Report> {
    const outcomes = await this.outcomes();
    const { sweep = [], unswept = [] } = this.swept ?? {};
    return (await this.#session.linkWorker.call("report", { link: this.#session.form?.link ?? "", outcomes, sweep, unswept })).value;
  }

  #open(form: Form): void {
    const { runs, sweep, against } = form.values;
    const search = searchOf(form);
    const subject = JSON.stringify([form.lanes.map((lane) => lane.identity), runs, sweep, against, search]);
    if (subject === this.#subject && !form.problem.rows) {
      this.#say(this.doing);
      return;
    }
    this.#subject = subject;
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.summaries.clear();
    this.verdicts = [];
    this.#seeded = false;
    this.swept = undefined;
    for (const lane of "abcd") for (const layer of ["band", "sweep"]) this.#view.set(`${lane}.${layer}`);
    dismiss("progress");
    const needed = runs !== "1" || sweep || search;
    this.#say(needed ? "Starting the runs…" : "");
    if (!needed) return;
    const cancel = this.#cancel.signal;
    sleep(debounce)
      .then(() => (search ? this.#search(search, form, cancel) : this.#carryOut(form, cancel)))
      .catch((error: unknown) => {
        if (!cancel.aborted) notify("study", "error", `The runs could not be finished: ${messageOf(error)}`);
      })
      .finally(() => cancel.aborted || this.#say(""));
  }

  async #search(key: string, form: Form, cancel: AbortSignal): Promise<void> {
    try {
      const { changes, finding } = await this.#study(form, cancel);
      if (await this.#session.answer(changes, cancel)) notify("study", "info", finding);
    } catch (error) {
      if (error instanceof Gone) throw error;
      if (await this.#session.answer({ [key]: "" }, cancel))
        notify("study", "error", `The search has failed, and changed nothing: ${messageOf(error)}.`);
    }
  }

  async #carryOut(form: Form, cancel: AbortSignal): Promise<void> {
    if (form.values.runs !== "1") await this.#seeds(form, cancel);
    if (!form.values.sweep) return;
    this.swept = await this.#study(form, cancel);
    for (const [lane, snapshot] of Object.entries(this.swept.snapshots)) this.#view.set(`${lane}.sweep`, fromBase64(snapshot));
  }

  async #seeds(form: Form, cancel: AbortSignal): Promise<void> {
    const ended: Outcome[] = [];
    const band = async (): Promise<void> => {
      for (const { id, identity } of form.lanes) {
        const outcomes = ended.filter(({ result }) => result.lane === id).sort((a, b) => a.result.seed - b.result.seed);
        if (outcomes.length < 2) continue;
        const { value, bytes } = await this.#session.linkWorker.call("bands", { link: identity, lane: id, outcomes });
        if (cancel.aborted) throw new Gone();
        this.summaries.set(id, value);
        this.#view.set(`${id}.band`, bytes);
      }
      this.changed.emit();
    };
    const meanwhile = coalesced(() => band().catch(ignoreGone));
    const all = await this.#run(form, seedJobs(form, Number(form.values.samples)), cancel, "Seeds", (outcome) => {
      ended.push(outcome);
      meanwhile();
    });
    await band();
    const { value } = await this.#session.linkWorker.call("compare", { link: form.link, results: all.map(({ result }) => result) });
    if (cancel.aborted) throw new Gone();
    this.verdicts = value.sentences;
    this.#seeded = true;
  }

  async #study(form: Form, cancel: AbortSignal): Promise<Round> {
    const { linkWorker } = this.#session;
    if (cancel.aborted) throw new Gone();
    let round = (await linkWorker.call("beginStudy", { link: form.link })).value;
    while (round.jobs.length > 0) {
      round = (await linkWorker.call("continueStudy", { outcomes: await this.#run(form, round.jobs, cancel, round.stage) })).value;
    }
    if (cancel.aborted) throw new Gone();
    return round;
  }

  #run(form: Form, jobs: Job[], cancel: AbortSignal, name: string, ended?: (outcome: Outcome) => void): Promise<Outcome[]> {
    if (cancel.aborted) throw new Gone();
    const begun = performance.now();
    let [count, left, estimated] = [0, "", begun];
    const tell = (): void => this.#say(`${name}: ${count} of ${jobs.length} runs done${left ? `, ${left}` : ""}…`);
    tell();
    return this.pool.run(jobs, this.#session.fileFor(form), cancel, {
      ended(outcome) {
        count++;
        tell();
        ended?.(outcome);
      },
      moved(share) {
        if (share === 0 || performance.now() - estimated < 1000) return;
        estimated = performance.now();
        const whole = (estimated - begun) / 1000 / share;
        left = whole > 10 ? timeLeft(whole * (1 - share)) : "";
        tell();
      },
    });
  }

  /** Takes out of the link whatever asks for the runs that are still to be made. */
  #stop(): void {
    const { form } = this.#session;
    const search = form && searchOf(form);
    if (search) void this.#session.answer({ [search]: "" }, this.#cancel.signal);
    else this.#session.edit({ sweep: "", ...(this.#seeded ? {} : { runs: "" }) });
  }

  #say(doing: string): void {
    this.doing = doing;
    this.#progress.textContent = `${doing} `;
    if (!doing) dismiss("progress");
    else if (!this.#progress.isConnected) {
      notify(
        "progress",
        "info",
        this.#progress,
        button("Cancel", () => this.#stop()),
      );
    }
    this.changed.emit();
  }
}

/** Seed by seed, so that all lanes' bands grow together. */
function seedJobs({ lanes, values }: Form, goal: number): Job[] {
  return Array.from({ length: Number(values.runs) }, (_, i) =>
    lanes.map(({ id, identity }) => ({ link: identity, lane: id, seed: Number(values.seed) + i, goal })),
  ).flat();
}
