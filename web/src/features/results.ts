// The tables beneath the pictures: results over seeds, a sweep, and the fixed learner's theory.

import { byId, el, figure, table } from "../kit/dom";
import type { Form, Spread, Summary } from "../protocol/generated";
import type { Studies } from "./studies";

export function laneLabel(form: Form, id: string): HTMLElement {
  return el("span", { "data-lane": id }, el("span", { class: "marker" }), form.lanes.find((lane) => lane.id === id)?.name ?? id);
}

export function showResults(form: Form, studies: Studies): void {
  const name = (id: string): HTMLElement => laneLabel(form, id);
  const { world, rows, classes } = form.problem;
  const errors = classes.length > 0 ? ["Test accuracy", "Test log loss"] : ["MAE", rows ? "Held-out MAE" : "Test MAE"];
  const headings = ["Runs", "Fields", ...(world ? ["Return", "Solved", "Solved at"] : errors)];
  const measures = (summary: Summary): string[] => {
    const { runs, fields, mae, testMAE, solved = 0, solvedAt } = summary;
    const spread = (value: Spread | null | undefined): string =>
      value ? figure(value.mean) + (runs > 1 ? ` ± ${figure(value.sd, 2)}` : "") : "–";
    const tested = classes.length > 0 ? [summary.testAccuracy, summary.testLogLoss] : [mae, testMAE];
    const own = world ? [spread(summary.return), `${solved} of ${runs}`, spread(solvedAt)] : tested.map(spread);
    return [runs === 0 ? "diverged" : String(runs), spread(fields), ...own];
  };
  const titled = (caption: string, rows: (Node | string)[][]): HTMLElement => {
    const element = table(rows);
    element.createCaption().textContent = caption;
    return element;
  };

  const said = (sentences: string[]): HTMLElement[] =>
    sentences.length > 0 ? [el("ul", { class: "studies-verdicts" }, ...sentences.map((sentence) => el("li", {}, sentence)))] : [];

  const parts: HTMLElement[] = [];
  const summaries = form.lanes.flatMap(({ id }) => studies.summaries.get(id) ?? []);
  if (summaries.length > 0) {
    parts.push(
      titled("At the end, over seeds: mean ± standard deviation", [
        ["Lane", ...headings],
        ...summaries.map((summary) => [name(summary.lane), ...measures(summary)]),
      ]),
      ...said(studies.verdicts),
    );
  }
  const { sweep = [], verdicts = [] } = studies.swept ?? {};
  if (sweep[0]) {
    parts.push(
      titled("Sweep", [["Lane", sweep[0].key, ...headings], ...sweep.map((point) => [name(point.lane), point.value, ...measures(point)])]),
      ...said(verdicts),
    );
  }
  // Lanes with the same classifiers have the same theory.
  const theories = new Map<string, string[]>();
  for (const lane of form.values.embed === "1" ? [] : form.lanes) {
    const key = JSON.stringify(lane.optima);
    if (lane.optima.length > 0) theories.set(key, [...(theories.get(key) ?? []), lane.name]);
  }
  for (const [key, names] of theories)
    parts.push(titled(`In theory, for each classifier of ${names.join("; ")}`, JSON.parse(key) as string[][]));

  byId("results").replaceChildren(...parts);
  byId("results").hidden = parts.length === 0;
}
