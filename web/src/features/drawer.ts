// "More": the rarer settings of one lane, or of the whole experiment.

import { ControlList, edits } from "../controls/controls";
import { arrange, button, byId, closeButton, el } from "../kit/dom";
import { inGroup } from "../protocol/form";
import type { Form } from "../protocol/generated";
import { moreWanted } from "../stage/cards";
import { StudyControls } from "./studycontrols";

/** The groups that have places of their own on the page. */
const elsewhere = ["lane", "target", "transport", "map", "arm"];
/** This group moves the pictures, so it comes first, though its keys come last in a link. */
const foremost = "Held inputs";

export class Drawer {
  readonly #element = byId("drawer");
  readonly #title = el("h2", { tabindex: -1 });
  readonly #head = el(
    "div",
    { class: "head" },
    this.#title,
    closeButton("Close these settings", () => this.#open("")),
  );
  readonly #groups = new Map<string, { section: HTMLElement; list: ControlList }>();
  readonly #reset = button("Back to the defaults", () =>
    edits.emit({ [this.#owner]: this.#form.lanes.find(({ id }) => id === this.#owner)?.learner.value ?? "" }),
  );
  readonly #help = el(
    "p",
    { class: "reading" },
    el("a", { href: "manual/settings.html", target: "_blank" }, "Every setting, in the manual"),
  );
  readonly #studies = new StudyControls();
  #form = FIRST_FORM;
  /** A lane's letter, "target", or nothing while the drawer is shut. */
  #owner = "";

  constructor() {
    moreWanted.on((owner) => this.#open(owner === this.#owner ? "" : owner));
    this.#element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#open(""));
  }

  show(form: Form): void {
    this.#form = form;
    const lane = form.lanes.find(({ id }) => id === this.#owner);
    if (!lane && this.#owner !== "target") this.#owner = "";
    this.#element.hidden = !this.#owner;
    for (const more of document.querySelectorAll<HTMLElement>(".more")) more.ariaExpanded = String(more.dataset.owner === this.#owner);
    if (!this.#owner) return;

    this.#element.dataset.lane = lane?.id ?? "";
    this.#title.textContent = lane ? `${lane.name} settings` : "Experiment";
    const controls = lane?.controls ?? form.controls;
    const groups = controls.flatMap(({ group }) => (group && !elsewhere.includes(group) ? [group] : []));
    const names = new Set([...groups.filter((name) => name === foremost), ...groups]);
    const sections = [...names].map((name) => {
      const list = this.#groups.get(name)?.list ?? new ControlList();
      const section = this.#groups.get(name)?.section ?? el("section", {}, el("h3", {}, name), list.element);
      this.#groups.set(name, { section, list });
      list.show(inGroup(controls, name));
      return section;
    });
    this.#studies.show(form);
    const body = lane ? [...sections, this.#reset] : [...sections.slice(0, -1), this.#studies.element, ...sections.slice(-1)];
    arrange(this.#element, [this.#head, ...body, this.#help]);
  }

  #open(owner: string): void {
    const opener = document.querySelector<HTMLElement>(`.more[data-owner="${this.#owner}"]`);
    this.#owner = owner;
    this.show(this.#form);
    (owner ? this.#title : opener)?.focus({ preventScroll: true });
  }
}
