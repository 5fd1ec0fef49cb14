// Lays out a form: the cards, the curves and the controls between them.

import { ControlList, edits } from "../controls/controls";
import { arrange, button, byId, setText } from "../kit/dom";
import { bodyOf, inGroup, learnerOf, shows } from "../protocol/form";
import type { Form, Lane } from "../protocol/generated";
import { LaneCard, slot, TargetCard } from "./cards";
import { Columns } from "./columns";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export class Page {
  readonly lanes = new Map<string, LaneCard>();
  readonly #target: TargetCard;
  readonly #pace = new ControlList(byId("pace"));
  readonly #columns = new Columns(byId("columns"));
  readonly #curves = new Map<string, HTMLElement>();
  readonly #add = button("+", () => edits.emit({ [this.#form.freeLane]: this.#form.freeLearner }), {
    id: "add",
    "aria-label": "Add a lane",
    title: "Add a lane: another learner on the same samples",
    "data-control": "learner",
  });
  #form: Form;

  constructor(form: Form) {
    const fn = form.controls.find(({ key }) => key === "fn");
    if (!fn) throw new Error("the form has no function");
    this.#target = new TargetCard(fn);
    this.#form = form;
    this.show(form);
    addEventListener("resize", () => {
      for (const { explanation } of this.lanes.values()) explanation.releaseHeight();
    });
    systemIsDark.addEventListener("change", () => this.#showTheme());
  }

  #showTheme(): void {
    const { theme } = this.#form.values;
    document.documentElement.dataset.theme = theme === "auto" ? (systemIsDark.matches ? "dark" : "light") : theme;
  }

  show(form: Form): void {
    this.#form = form;
    this.#showTheme();
    document.documentElement.dataset.type = form.values.type;
    setText(byId("tagline"), tagline(form));
    this.#pace.show(
      inGroup(form.controls, "transport")
        .filter(({ key }) => shows(form, "controls", key))
        .reverse(),
    );

    this.#target.show(form);
    for (const id of this.lanes.keys()) if (!form.lanes.some((lane) => lane.id === id)) this.lanes.delete(id);
    const cards = form.lanes.map((lane) => {
      const card = this.lanes.get(lane.id) ?? new LaneCard(lane);
      this.lanes.set(lane.id, card);
      card.show(form, lane);
      return card.element;
    });
    const columns = byId("columns");
    arrange(columns, [this.#target.element, ...cards, ...(form.freeLane ? [this.#add] : [])]);
    const pictured = ["target", "surface", "map"].some((panel) => shows(form, "panels", panel)) || bodyOf(form) !== undefined;
    columns.classList.toggle("pictured", pictured);
    const paired =
      form.problem.inputs.length === 1 ||
      ((bodyOf(form) !== undefined || shows(form, "panels", "surface")) && shows(form, "panels", "map"));
    columns.classList.toggle("narrow", pictured && !paired && this.#target.element.hidden && cards.length <= 2);
    const firm = shows(form, "controls", "fn");
    this.#columns.show({
      target: this.#target.element.hidden ? "none" : firm ? "firm" : "yielding",
      lanes: cards,
      share: form.problem.world ? 4 : paired ? 2.1 : 1.2,
      add: form.freeLane !== "" && shows(form, "controls", "learner"),
    });
    this.#showCurves(form);

    for (const part of document.querySelectorAll<HTMLElement>("[data-control]"))
      part.hidden = !shows(form, "controls", part.dataset.control ?? "");
    byId("transport").hidden = !["play", "timeline", "speed", "seed"].some((part) => shows(form, "controls", part));
  }

  /** Says which lane is ahead, given their errors in their order. Only on a plain function does that error decide. */
  compare(statuses: { mae: number | null }[]): void {
    const { lanes, problem } = this.#form;
    const briefly = (lane: Lane): string => (lane.name === learnerOf(lane) ? lane.name : `Lane ${lane.id}`);
    const [best, next] = lanes
      .map((lane, i) => ({ name: briefly(lane), mae: statuses[i]?.mae ?? Number.NaN }))
      .sort((a, b) => a.mae - b.mae);
    const judged = !problem.rows && !problem.arm && !problem.world && statuses.every(({ mae }) => mae);
    const lead = best && next && judged ? Math.floor(100 * (1 - best.mae / next.mae)) : undefined;
    const least = 10;
    setText(
      byId("ahead"),
      lead === undefined ? "" : lead < least ? "Neither is clearly ahead." : `${best?.name} is ahead, with ${lead}% less error.`,
    );
  }

  #showCurves(form: Form): void {
    const titles = curveTitles(form);
    const slots = Object.entries(titles)
      .filter(([kind]) => (kind === "sweep" ? form.values.sweep && form.values.panels !== "none" : shows(form, "panels", kind)))
      .map(([kind, title]) => {
        const element = this.#curves.get(kind) ?? slot(kind, "", title);
        this.#curves.set(kind, element);
        element.dataset.title = title;
        return element;
      });
    arrange(byId("curves"), slots);
    byId("curves").hidden = slots.length === 0;
  }
}

function curveTitles({ problem, values, sweeps }: Form): Record<string, string> {
  const swept = values.sweep?.split(":")[0];
  return {
    ...(problem.world && { return: "Return (dashed: solved)" }),
    error: problem.world
      ? "Temporal-difference error"
      : problem.tested
        ? `Error (dashed: ${problem.rows ? "held out" : "test"})`
        : "Mean absolute error",
    fields: "Number of fields",
    volume: "Mean volume (domain = 1)",
    projections: "Mean projections",
    fit: "Predicted against actual",
    weights: "Weights (dashed: best)",
    estimates: "Own MSE (dashed: least)",
    sweep: `${problem.world ? "Return" : problem.classes.length > 0 ? "Accuracy" : "Test error"} by ${sweeps.find(({ value }) => value === swept)?.label ?? swept}`,
    ...(problem.classes.length > 0 && { error: "Share wrong (dashed: test)", fit: "Confusions (rows: true)" }),
  };
}

function tagline({ lanes, problem }: Form): string {
  const learners = [...new Set(lanes.map(learnerOf))];
  const ellipses = lanes.some(({ baseline, controls }) => !baseline && controls.some(({ key }) => key.endsWith(".draw")));
  const shape = problem.inputs.length === 1 ? "each thin line is" : `each ${ellipses ? "ellipse" : "cell"} holds`;
  const who = new Intl.ListFormat("en-GB").format(learners);
  const learn = `${who} ${learners.length > 1 ? "learn" : "learns"}`;
  if (problem.arm) return `${learn} where an arm's joints put its hand, and the arm steers by that.`;
  if (problem.world) return `${learn} to act from rewards alone. The surface is what each state is worth, and the map what to do there.`;
  if (problem.classes.length > 0)
    return `${learn} to tell ${problem.classes.length} classes apart. The paler the ground, the less sure the answer.`;
  const local = lanes.filter(({ baseline }) => !baseline).length;
  if (local === 0) return `${learn} the target from samples, with no local models.`;
  return `${learn} the target from samples${local === lanes.length ? ", piece by piece:" : ";"} ${shape} one small local model.`;
}
