// Reading a form, and asking for changes to it.

import type { Control, Form, Lane } from "./generated";

/** New values by key. An empty one takes a key back to its default. */
export type Changes = Record<string, string>;

export function encode(changes: Changes): string {
  return Object.entries(changes)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
    .join("&");
}

/** Whether the link's `panels` or `controls` name a part. */
export function shows(form: Form, list: "panels" | "controls", part: string): boolean {
  return (form.values[list] ?? "").split(",").includes(part);
}

/** The panel of the body that moves in each lane, if one is shown. */
export function bodyOf(form: Form): "arm" | "world" | undefined {
  const panel = form.problem.arm ? "arm" : form.problem.world ? "world" : undefined;
  return panel && shows(form, "panels", panel) ? panel : undefined;
}

export function inGroup(controls: Control[], group: string): Control[] {
  return controls.filter((control) => control.group === group);
}

/** The label of a lane's learner, with which the lane's name begins. */
export function learnerOf({ learner }: Lane): string {
  return learner.options?.find(({ value }) => value === learner.value)?.label ?? "";
}

/** The keys that ask for a search, in their order. Each leaves the link when its search ends, however that is. */
export const searches = ["tune", "fair"];

/** A link as Go writes it, less some keys. */
export function without(link: string, ...keys: string[]): string {
  return link
    .split("&")
    .filter((pair) => !keys.includes(pair.slice(0, pair.indexOf("="))))
    .join("&");
}

/** The file that the drawing pad writes. Its name is all that a link holds of where a table came from. */
export const drawingName = "drawing.csv";
