// The target's and the lanes' columns. Their pictures are empty slots, which the view draws into.

import { ControlList, choice, edits, type Widget } from "../controls/controls";
import { Intervals } from "../controls/intervals";
import { arrange, button, closeButton, count, el, figure, percent, setText } from "../kit/dom";
import { Signal } from "../kit/signal";
import { bodyOf, drawingName, inGroup, learnerOf, shows } from "../protocol/form";
import type { Control, Form, Lane, ScoreReply, Status } from "../protocol/generated";
import { Explanation } from "./explanation";
import { accuracies, importanceBars, onlineError, returns, testErrors } from "./table";

/** Asks for the further settings of a lane, by its letter, or of the "target". */
export const moreWanted = new Signal<string>();
export const dataWanted = new Signal();
export const columnsWanted = new Signal();

export function slot(kind: string, lane: string, title = ""): HTMLElement {
  return el("div", {
    class: kind === "arm" || kind === "world" ? "slot body" : "slot",
    role: "img",
    tabindex: 0,
    "aria-label": title || kind,
    "data-kind": kind,
    "data-lane": lane,
    "data-title": title,
  });
}

function moreButton(owner: string): HTMLButtonElement {
  return button("More ▸", () => moreWanted.emit(owner), {
    class: "more",
    "data-control": "more",
    "data-owner": owner,
    "aria-expanded": "false",
  });
}

export class TargetCard {
  readonly #function: Widget;
  readonly #thumbnails = el("div", { class: "thumbnails", "data-control": "fn" });
  readonly #plots = el("div", { class: "plots" });
  readonly #slots = { surface: slot("surface", "target"), line: slot("line", "target") };
  readonly #importance = el("ul", { class: "importance", "aria-label": "The inputs that matter most" });
  readonly #about = el("p", { class: "about" });
  readonly #controls = new ControlList();
  readonly #columns = button("Columns…", () => columnsWanted.emit(), { "data-control": "fn" });
  readonly #foot = el("div", { class: "last" }, this.#columns, moreButton("target"));
  readonly element: HTMLElement;
  #shown: Control;

  constructor(fn: Control) {
    this.#shown = fn;
    this.#function = choice(fn, { name: "fn", "aria-label": fn.label, title: fn.help, "data-control": "fn" }, (value) => {
      if (value === "data") {
        this.#function.show(this.#shown);
        dataWanted.emit();
      } else edits.emit(value === "formula" ? { formula: "sin(2πx)*y^2" } : { fn: value });
    });
    for (const { value, label } of fn.options ?? []) {
      if (!THUMBNAILS[value]) continue;
      const thumbnail = button("", () => edits.emit({ fn: value }), { "aria-label": label, title: label, value });
      thumbnail.style.backgroundImage = `url(${THUMBNAILS[value]})`;
      this.#thumbnails.append(thumbnail);
    }
    this.element = el(
      "section",
      { class: "card target", "aria-label": "Target" },
      el("div", { class: "head" }, el("h2", {}, "Target"), this.#function.element),
      el("div", { class: "middle" }, this.#thumbnails, this.#plots, this.#about, this.#importance),
      el("div", { class: "foot" }, this.#controls.element),
    );
  }

  show(form: Form): void {
    const { problem, values } = form;
    const fn = form.controls.find((control) => control.key === "fn") ?? this.#shown;
    const own = [
      { value: "formula", label: "Your formula…" },
      ...(problem.rows ? [{ value: "file", label: values.file || "Your data" }] : []),
      { value: "data", label: problem.rows ? "Other data…" : "Your data…" },
    ];
    this.#shown = { ...fn, options: [...(fn.options ?? []), ...own], value: problem.rows ? "file" : values.formula ? "formula" : fn.value };
    this.#function.show(this.#shown);
    for (const thumbnail of this.#thumbnails.querySelectorAll("button"))
      thumbnail.setAttribute("aria-pressed", String(thumbnail.value === this.#shown.value));

    const picture = problem.inputs.length > 1 ? this.#slots.surface : this.#slots.line;
    this.#slots.surface.toggleAttribute("data-flat", problem.classes.length > 0);
    picture.ariaLabel = `The target: ${problem.name}. ${problem.about}`;
    arrange(this.#plots, shows(form, "panels", "target") && !problem.world ? [picture] : []);
    const rows = `${count(problem.rows)} rows${problem.skipped ? `; ${count(problem.skipped)} left out for missing values` : ""}.`;
    const tested = values.testfile ? ` Tested on ${values.testfile}.` : "";
    const sliced = ["target", "surface", "map"].some((panel) => shows(form, "panels", panel));
    const levels = form.controls
      .filter(({ key }) => /^level\d/.test(key))
      .map(({ label, value, options }) => `${label} is ${options?.find((option) => option.value === value)?.label}`);
    const through = problem.world ? "through the present state" : `through ${problem.inputs.length} inputs`;
    const where = levels.length > 0 ? `where ${levels.slice(0, 2).join(" and ")}${levels.length > 2 ? ", and so on" : ""}` : through;
    const slice = sliced && problem.inputs.length > 2 ? ` The pictures show a slice ${where}.` : "";
    setText(
      this.#about,
      (problem.rows ? rows + tested : values.formula ? "" : problem.about) + slice + (problem.becomes && ` ${problem.becomes}`),
    );

    this.#importance.replaceChildren(...importanceBars(form));
    setText(this.#columns, values.file === drawingName ? "Amend…" : "Columns…");

    const offered = shows(form, "controls", "fn");
    const wanted = inGroup(form.controls, "target").filter(({ key }) =>
      key === "holdout" ? !tested : sliced || !/^(slice|show|(hold|level)\d+)$/.test(key),
    );
    this.#controls.show(offered ? wanted.map((control) => named(control, problem.inputs)) : [], this.#foot);
    this.#columns.style.display = problem.rows ? "" : "none";
    this.element.hidden = !offered && !shows(form, "panels", "target");
  }
}

/** Offers the slice as pairs of inputs' names, in place of their numbers. */
function named(control: Control, inputs: string[]): Control {
  if (control.key !== "slice") return control;
  const options = inputs.flatMap((first, i) =>
    inputs
      .map((second, j) => ({ value: `${i + 1},${j + 1}`, label: `${first}, ${second}` }))
      .filter(({ value }, j) => j > i || value === control.value),
  );
  return { ...control, kind: "choice", options };
}

const drawnSizes = ["0.1", "0.2", "0.5", "1", "2"];

export class LaneCard {
  readonly #learner: Widget;
  readonly #name = el("h2");
  readonly #figures = el("p", { class: "figures" });
  readonly #remove: HTMLButtonElement;
  readonly #plots = el("div", { class: "plots" });
  readonly #slots: Record<"arm" | "world" | "cube" | "surface" | "map" | "line", HTMLElement>;
  readonly #mapOptions = new ControlList(el("div", { class: "inline map-options", "data-control": "map" }));
  readonly #key = el("p", { class: "key" });
  readonly #failure = el("p", { class: "failure", role: "alert", hidden: true });
  readonly #intervals = new Intervals();
  readonly #controls = new ControlList();
  readonly #last: HTMLElement;
  readonly #foot = el("div", { class: "foot" }, this.#intervals.element, this.#controls.element);
  readonly explanation = new Explanation(this.#foot);
  /** The list of its rules, which is in the page only while it is wanted. */
  readonly rules = el("div", { class: "listing", role: "group", "aria-label": "Rules" });
  readonly #listed = button("", () => edits.emit({ [`${this.#lane.id}.list`]: this.rules.isConnected ? "0" : "1" }), {
    class: "listed",
    title: "List them as rules in words",
  });
  readonly element: HTMLElement;
  #lane: Lane;
  #form: Form | undefined;

  constructor(lane: Lane) {
    const { id, learner } = lane;
    this.#lane = lane;
    this.#learner = choice(learner, { name: id, "aria-label": `Learner of lane ${id}`, title: learner.help, "data-control": "learner" });
    this.#remove = closeButton(`Remove lane ${id}`, () => edits.emit({ [id]: "" }));
    this.#remove.dataset.control = "learner";
    this.#slots = {
      arm: slot("arm", id),
      world: slot("world", id),
      cube: slot("cube", id),
      surface: slot("surface", id),
      map: slot("map", id),
      line: slot("line", id),
    };
    // Links and cramped keys know a lane by its letter.
    const letter = el("span", { class: "letter" }, el("span", { class: "marker" }), id);
    this.#last = el("div", { class: "last beside" }, moreButton(id));
    this.element = el(
      "section",
      { class: "card lane", "data-lane": id, "aria-label": `Lane ${id}` },
      el("div", { class: "head" }, letter, this.#learner.element, this.#name, this.#figures, this.#remove),
      el("div", { class: "middle" }, this.#plots, this.#mapOptions.element, this.#key, this.#failure),
      this.#foot,
      this.explanation.element,
    );
  }

  show(form: Form, lane: Lane): void {
    [this.#form, this.#lane] = [form, lane];
    this.#learner.show(lane.learner);
    const choosable = shows(form, "controls", "learner");
    const [learner, difference = ""] = [learnerOf(lane), lane.name.split(" · ")[1]];
    this.#name.textContent = choosable ? difference : [learner, difference].filter(Boolean).join(" · ");
    this.#name.hidden = !this.#name.textContent;
    this.#remove.disabled = form.lanes.length === 1;

    const [surface, map, flat] = [shows(form, "panels", "surface"), shows(form, "panels", "map"), form.problem.inputs.length === 1];
    const line = flat && (surface || map);
    const panels = [bodyOf(form), surface && (form.values.cube === "1" ? "cube" : "surface"), map && "map"] as const;
    const pictures = line ? [this.#slots.line] : panels.flatMap((panel) => (panel ? this.#slots[panel] : []));
    const listed = lane.controls.some(({ key, value }) => key === `${lane.id}.list` && value === "1");
    const beside = pictures.filter((picture) => picture !== this.#slots.surface && picture !== this.#slots.cube);
    arrange(this.#plots, listed ? [this.rules, ...beside] : pictures);
    this.#listed.ariaPressed = String(listed);
    this.#slots.surface.toggleAttribute("data-flat", form.problem.classes.length > 0);
    this.#slots.surface.dataset.caption = form.problem.world ? "Values" : "Learned so far";
    const whose = lane.controls.some(({ key }) => key.endsWith(".tree")) ? "One tree’s" : "Its";
    this.#slots.cube.dataset.caption = lane.noun ? `${whose} ${lane.noun}` : "The slice";
    const view = form.values.cube === "1" ? "on the slice" : "from above";
    this.#slots.map.dataset.caption = whose === "Its" ? `${lane.noun ? `Its ${lane.noun},` : "Learned,"} ${view}` : `${whose} ${lane.noun}`;
    if (form.problem.world) this.#slots.map.dataset.caption = lane.noun ? `Its choices and ${lane.noun}` : "Its choices";
    this.#key.hidden = !line;
    const learned = lane.baseline ? "Thick: what it has learned" : "Thin: local models. Thick: their mix";
    const thick = form.problem.classes.length > 0 ? "Thick: the likeliest class" : `${learned}, ±2 sd`;
    this.#key.textContent = `${form.problem.rows ? "Hollow: held out" : "Dashed: target"}. ${thick}.`;
    this.#mapOptions.show(
      map || (surface && form.values.cube === "1") ? [...inGroup(form.controls, "map"), ...inGroup(lane.controls, "map").map(asMenu)] : [],
    );

    // Settings beside the main three come and go with the nearest of those.
    const wanted = inGroup(lane.controls, "lane").filter(({ key }) => {
      const own = key.slice(2);
      return shows(form, "controls", own === "pop" || own === "radius" ? own : own === "fields" ? "radius" : "update");
    });
    const intervals = wanted.find(({ key }) => key.endsWith(".fields"));
    this.#intervals.element.hidden = !intervals;
    if (intervals) this.#intervals.show(intervals, form.problem);
    // A choice goes last, where More can share its row.
    const plain = wanted
      .filter((control) => control !== intervals)
      .sort((a, b) => Number(a.kind === "choice") - Number(b.kind === "choice"));
    this.#controls.show(plain, this.#last);
    this.#last.classList.toggle("beside", plain.at(-1)?.kind === "choice");
  }

  /** Shows how the run stands, for the eye and for screen readers. */
  report(status: Status, score?: ScoreReply): void {
    const { name, noun } = this.#lane;
    const fields = noun ? `${count(status.fields)} ${status.fields === 1 ? noun.slice(0, -1) : noun}` : "no fields";
    const table = this.#form?.table;
    const tested = table && this.#form?.problem.tested;
    const world = this.#form?.problem.world;
    const classes = Boolean(this.#form?.problem.classes.length);
    const errors = world
      ? returns(status, world.solved)
      : classes
        ? accuracies(this.#form?.problem.tested ? score : undefined)
        : tested
          ? testErrors(score, status.mae, table.plane)
          : [onlineError(table ? "Training MAE" : "MAE", status.mae)];
    const listable = this.#form?.values.embed !== "1" && this.#lane.controls.some(({ key }) => key.endsWith(".list"));
    setText(this.#listed, fields);
    arrange(this.#figures, [...errors, listable ? this.#listed : el("span", {}, noun && fields)]);
    this.#figures.classList.toggle("tested", Boolean(tested || world || classes));
    setText(this.#failure, status.failure);
    this.#failure.hidden = !status.failure;
    const after = `after ${count(status.sample)} samples`;
    const fit = world
      ? `The values that ${name} has learned ${after}: its return is ${figure(status.return)}.`
      : classes
        ? `The classes that ${name} has learned ${after}: its accuracy is ${percent(score?.accuracy)}.`
        : `What ${name} has learned ${after}: its mean absolute error is ${tested ? `${figure(score?.mae ?? null, 2)} on the test rows` : figure(status.mae, 2)}.`;
    this.#slots.arm.ariaLabel = `An arm that is steered by ${name}. ${fit} Arrow keys move its goal.`;
    this.#slots.world.ariaLabel = `${this.#form?.problem.name}, played by ${name} ${after}. Arrow keys push it.`;
    this.#slots.surface.ariaLabel = `${fit} Arrow keys ${classes ? "inspect" : "turn the surface"}.`;
    this.#slots.cube.ariaLabel = `Cube of ${name}'s ${fields} ${after}. Arrow keys turn it; with Shift, up and down move the slice.`;
    this.#slots.line.ariaLabel = `${fit} It has ${fields}. Arrow keys inspect.`;
    this.#slots.map.ariaLabel = `Map of ${noun ? `${name}'s ${fields}` : name} ${after}. Arrow keys inspect.`;
  }
}

/** Map options are small, so a number becomes a menu: of all that its slider covers, or of sizes. */
function asMenu(control: Control): Control {
  if (control.slider) {
    const numbers = new Set([...Array.from({ length: control.slider.max }, (_, i) => String(i + 1)), control.value]);
    return { ...control, kind: "choice", options: [...numbers].map((value) => ({ value, label: value })) };
  }
  const sizes = [...new Set([...drawnSizes, control.value])].sort((a, b) => Number(a) - Number(b));
  return {
    ...control,
    kind: "choice",
    label: "Size",
    options: sizes.map((value) => ({ value, label: `${Math.round(Number(value) * 100)}%` })),
  };
}
