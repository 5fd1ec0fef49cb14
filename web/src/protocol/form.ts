// An experiment as the page sees it. Go's side of it is internal/page/form.

export interface Form {
  link: string;
  values: Record<string, string>;
  given: string[];
  controls: Control[];
  lanes: Lane[];
  problem: Problem;
  freeLane: string;
  canBeFair: boolean;
  lesson: Lesson | null;
  faults: string[];
  wanted: string;
}

export interface Control {
  key: string;
  kind: "int" | "real" | "switch" | "choice" | "list" | "text";
  label: string;
  help: string;
  symbol?: string;
  unit?: string;
  group?: string;
  word?: string;
  slider?: { min: number; max: number; log: boolean };
  options?: Option[];
  value: string;
  given: boolean;
  sweepable: boolean;
}

export interface Option {
  value: string;
  label: string;
  help?: string;
}

export interface Problem {
  identity: string;
  name: string;
  about: string;
  inputs: string[];
  low: number;
  high: number;
  rows: number;
  skipped: number;
  notes: string[];
  tested: boolean;
}

export interface Lane {
  id: string;
  name: string;
  noun: string;
  identity: string;
  learner: Control;
  controls: Control[];
  optima: string[][] | null;
}

export interface Lesson {
  id: string;
  title: string;
  link: string;
  text: string;
  look: string;
  try: { label: string; change: string }[];
}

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

export function inGroup(controls: Control[], group: string): Control[] {
  return controls.filter((control) => control.group === group);
}
