// Fills the lanes' lists of rules. Pointing at a rule lights it on the map, and pointing at the map marks its rules.

import type { Runner } from "../engine/runner";
import type { Session } from "../engine/session";
import { save } from "../kit/dialog";
import { button, count, el, messageOf } from "../kit/dom";
import { notify } from "../kit/notices";
import { coalesced, Signal, sleep } from "../kit/signal";
import type { ListedRule, ListingReply } from "../protocol/generated";
import type { Page } from "../stage/page";
import type { View } from "../stage/view";
import type { Inspector } from "./inspector";

const mostRules = 64;
const formats = { Markdown: "md", LaTeX: "tex", CSV: "csv" };

export class RuleLists {
  readonly changed = new Signal();
  readonly #session: Session;
  readonly #view: View;
  readonly #page: Page;
  /** What each list was made from. A rough one has no sample. */
  readonly #made = new WeakMap<HTMLElement, { task: Runner["task"]; sample: number | undefined; content: string }>();
  #pointed: { lane: string; rule: ListedRule } | undefined;
  #lit = "";

  constructor(session: Session, view: View, page: Page, inspector: Inspector) {
    [this.#session, this.#view, this.#page] = [session, view, page];
    session.clock.changed.on(() => this.#update());
    session.opened.on(() => this.#update());
    inspector.found.on(({ lane, fields }) => this.#mark(lane, fields));
  }

  /** Whether every list is that of its lane's present sample. */
  get current(): boolean {
    return this.#stale().length === 0;
  }

  #stale(): [lane: string, runner: Runner, list: HTMLElement][] {
    return [...this.#session.clock.runners].flatMap(([lane, runner]) => {
      const list = this.#page.lanes.get(lane)?.rules;
      if (!list?.isConnected || !runner.task) return [];
      const made = this.#made.get(list);
      return made?.task === runner.task && made.sample === runner.status.sample ? [] : [[lane, runner, list]];
    });
  }

  readonly #update = coalesced(async () => {
    const { clock } = this.#session;
    const whole = !clock.playing && clock.arrived;
    const stale = clock.suspended && !whole ? [] : this.#stale();
    if (stale.length === 0) return;
    await Promise.all(
      stale.map(async ([lane, runner, list]) => {
        const [task, sample] = [runner.task, whole ? runner.status.sample : undefined];
        // A run that could not start says so itself.
        const answer = await runner.worker.call("listing", { most: mostRules, whole }).catch(() => undefined);
        const content = JSON.stringify(answer?.value);
        if (content !== this.#made.get(list)?.content) this.#fill(list, lane, answer?.value);
        this.#made.set(list, { task, sample, content });
      }),
    );
    this.changed.emit();
    if (!whole) await Promise.race([sleep(1000), clock.changed.until(() => !clock.playing && clock.arrived)]);
  });

  #fill(list: HTMLElement, lane: string, { rules, total, note }: ListingReply = { rules: [], total: 0, note: "" }): void {
    const scrolled = list.firstElementChild?.scrollTop ?? 0;
    const items = el("ol", { tabindex: -1 }, ...rules.map((rule) => this.#item(lane, rule)));
    if (total > rules.length)
      items.append(el("li", { class: "rest" }, `and ${count(total - rules.length)} more, which the files have too`));
    const files = Object.entries(formats).map(([label, ending]) =>
      button(label, () => void this.#save(lane, `fieldlab-rules-${lane}.${ending}`), { "aria-label": `Save the rules as ${label}` }),
    );
    if (this.#pointed?.lane === lane) this.#point(undefined);
    list.replaceChildren(items, rules.length > 0 ? el("p", { title: note }, "Save as", ...files) : el("p", {}, "No rules yet."));
    items.scrollTop = scrolled;
  }

  #item(lane: string, rule: ListedRule): HTMLElement {
    const word = (text: string): HTMLElement => el("small", {}, text);
    const conditions = rule.if.flatMap((condition, i) => [word(i > 0 ? "AND" : "IF"), " ", el("span", {}, condition), " "]);
    const item = el(
      "li",
      { tabindex: 0, "data-predictor": rule.predictor, "data-field": rule.field },
      el(
        "small",
        { class: "use", title: "The share of the samples for which it holds, and its error" },
        `${rule.share} · error ${rule.error}`,
      ),
      ...conditions,
      word(conditions.length > 0 ? "THEN" : "ALWAYS"),
      " ",
      el("b", {}, rule.answer),
    );
    for (const kind of ["pointerenter", "focus"]) item.addEventListener(kind, () => this.#point({ lane, rule }));
    // A finger leaves when it is lifted, and its rule stays lit by its focus.
    item.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#point(undefined));
    item.addEventListener("blur", () => this.#point(undefined));
    return item;
  }

  #point(pointed: { lane: string; rule: ListedRule } | undefined): void {
    this.#pointed = pointed;
    this.#light();
  }

  readonly #light = coalesced(async () => {
    const [pointed, { form, clock }] = [this.#pointed, this.#session];
    const request = pointed && { predictor: pointed.rule.predictor, field: pointed.rule.field, viewKeys: form?.viewKeys ?? "" };
    const answer =
      request &&
      (await clock.runners
        .get(pointed.lane)
        ?.worker.call("light", request)
        .catch(() => undefined));
    if (this.#lit) this.#view.set(`${this.#lit}.focus`);
    this.#lit = pointed && answer ? pointed.lane : "";
    if (this.#lit) this.#view.set(`${this.#lit}.focus`, answer?.bytes);
  });

  /** Marks the rules that answer at the inspected place, and scrolls to the first. */
  #mark(lane: string, fields: number[]): void {
    const items = this.#page.lanes.get(lane)?.rules.querySelector("ol");
    const [all, shown] = [[...(items?.querySelectorAll("li") ?? [])], Number(this.#session.form?.values.show ?? 1) - 1];
    const predictor = all.some(({ dataset }) => Number(dataset.predictor) === shown) ? shown : 0;
    const marked = all.filter(({ dataset }) => Number(dataset.predictor) === predictor && fields.includes(Number(dataset.field)));
    for (const item of all) item.ariaCurrent = marked.includes(item) ? "true" : null;
    const [first] = marked;
    if (!items || !first) return;
    items.scrollTop = Math.min(first.offsetTop, Math.max(items.scrollTop, first.offsetTop + first.offsetHeight - items.clientHeight));
  }

  async #save(lane: string, name: string): Promise<void> {
    try {
      const answer = await this.#session.clock.runners.get(lane)?.worker.call("rulesFile", { name });
      if (answer) save(name, answer.bytes, "text/plain");
    } catch (error) {
      notify("listing", "error", `Nothing was saved: ${messageOf(error)}.`);
    }
  }
}
