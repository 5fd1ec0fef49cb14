// The figures on the cards: errors, returns, and how much each of a table's inputs matters.

import { count, el, figure, percent } from "../kit/dom";
import type { Form, Plane, ScoreReply, Status } from "../protocol/generated";

function measure(name: string, title: string, value: string, lead = false): HTMLElement {
  return el("span", {}, el("abbr", { title }, name), el(lead ? "b" : "span", {}, ` ${value}`));
}

function explained(r2: number | null | undefined): string {
  return r2 === null || r2 === undefined ? "–" : r2 < -9 ? "<−9" : r2.toFixed(r2 > 0.99 ? 3 : 2).replace("-", "−");
}

export function onlineError(name: string, mae: number | null): HTMLElement {
  return measure(
    name,
    "Mean absolute error on the latest tenth of the samples, 5,000 at most, each predicted before it was learned",
    figure(mae, 2),
    true,
  );
}

export function accuracies(score: ScoreReply | undefined): HTMLElement[] {
  const points = score ? `${count(score.rows)} test points` : "test points";
  const stated = score?.logLoss
    ? ` Its answers claim ${percent(score.classes?.stated)}, and its log loss is ${figure(score.logLoss, 2)}.`
    : "";
  return [
    measure("Accuracy", `The share of ${points} whose class it gets right.${stated}`, percent(score?.accuracy), true),
    measure("commonest", "The accuracy of always answering the commonest class", percent(score?.classes?.commonest, 0)),
  ];
}

export function returns(status: Status, solved: number): HTMLElement[] {
  const mean = "The mean return of its best play from 100 fixed starts, when that was last measured";
  const since = `It is solved while that return is ${figure(solved)} or more`;
  return [
    measure("Return", mean, figure(status.return), true),
    status.solvedAt === null ? measure("not solved", since, "") : measure("solved at", since, count(status.solvedAt), true),
  ];
}

export function testErrors(score: ScoreReply | undefined, online: number | null, plane: Plane | null): HTMLElement[] {
  const rows = score ? `${count(score.rows)} rows` : "rows";
  const mae = `Mean absolute error on ${rows} that are never learned. On the latest training rows it is ${figure(online, 2)}.`;
  return [
    measure("Test MAE", mae, figure(score?.mae ?? null, 2), true),
    measure(
      "R²",
      "The share of the test rows’ variance that is explained: 1 is perfect, and 0 no better than their mean",
      explained(score?.r2),
    ),
    ...(plane
      ? [measure("plane", `The test MAE of one least-squares plane. Its R² is ${explained(plane.testR2)}.`, figure(plane.testMAE, 2))]
      : []),
    measure(
      "in band",
      "The share of the test rows within twice the confidence of their prediction, measured at rest. It should be about 95%",
      typeof score?.coverage === "number" ? `${Math.round(100 * score.coverage)}%` : "–",
    ),
  ];
}

/** Bars for the few inputs that matter most. The preview has them all. */
export function importanceBars({ table }: Form): HTMLElement[] {
  const most = 3;
  const rated = table?.importance.filter(({ share }) => share >= 0.005).slice(0, most) ?? [];
  return rated.map(({ input, share }) => {
    const bar = el("li", { title: `${input}: its share in what the inputs explain. Columns… has the others.` });
    bar.append(el("span", {}, input), `${Math.round(100 * share)}%`);
    bar.style.setProperty("--share", String(share));
    return bar;
  });
}
