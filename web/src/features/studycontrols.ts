// The drawer's controls for studies: tuning, the fair comparison and the sweep.

import { choice, edits, textBox } from "../controls/controls";
import { button, el } from "../kit/dom";
import type { Control, Form } from "../protocol/generated";

export class StudyControls {
  readonly #tune = button("Tune the learners", () => edits.emit({ tune: "1" }));
  readonly #fair = button("Make the comparison fair", () => edits.emit({ fair: "1" }));
  readonly #help = { tune: el("p", { class: "help" }), fair: el("p", { class: "help" }) };
  readonly #sweep = choice({ key: "sweep" } as Control, { id: "sweep-key", name: "sweep" });
  readonly #values = textBox({ name: "sweep", "aria-label": "Values to sweep", placeholder: "values, with commas (optional)" }, (text) =>
    edits.emit({ sweep: [this.#key, text].filter(Boolean).join(":") }),
  );
  readonly #against = choice({ key: "against" } as Control, { id: "sweep-against", name: "against" });
  readonly #againstRow = el(
    "div",
    { class: "control choice" },
    el("label", { for: "sweep-against" }, "Plot against"),
    this.#against.element,
  );
  readonly element = el(
    "section",
    {},
    el("h3", {}, "Studies"),
    this.#tune,
    this.#help.tune,
    this.#fair,
    this.#help.fair,
    el("div", { class: "control choice" }, el("label", { for: "sweep-key" }, "Sweep"), this.#sweep.element),
    this.#values.element,
    this.#againstRow,
    el("p", { class: "help" }, "Runs several values of one setting, and plots the error."),
  );
  #key = "";

  show(form: Form): void {
    const [key = "", values = ""] = (form.values.sweep ?? "").split(":");
    const control = (wanted: string) => form.controls.find((other) => other.key === wanted);
    this.#sweep.show({ options: [{ value: "", label: "none" }, ...form.sweeps], value: key } as Control);
    this.#key = key;
    this.#values.show({ value: values });
    this.#values.element.dataset.prefix = `${key}:`;
    this.#values.element.hidden = this.#againstRow.hidden = !key;
    this.#against.show(control("against") as Control);
    for (const [search, help] of Object.entries(this.#help)) help.textContent = control(search)?.help ?? "";
    this.#tune.disabled = !form.canBeTuned;
    this.#fair.disabled = !form.canBeFair;
  }
}
