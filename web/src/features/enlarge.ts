// One picture, or one of each lane, as large as the window; and the tools that hover over a picture.

import { ControlList, edits } from "../controls/controls";
import { arrange, button, byId, el } from "../kit/dom";
import { shows } from "../protocol/form";
import type { Form } from "../protocol/generated";
import { slots } from "../stage/scene";
import { type Zoom, zoomStep } from "./zoom";

/** The panel that a slot stands for in a link, where a lane's line or cube is its surface. */
function panelOf({ dataset: { kind = "", lane } }: HTMLElement): string {
  if (lane === "target") return lane;
  return kind === "line" || kind === "cube" ? "surface" : kind;
}

function icon(label: string, path: string, action: () => void, name = ""): HTMLButtonElement {
  // The keys on the picture itself do the same, so these are no further stops for Tab.
  const element = button("", action, { class: `icon ${name}`, "aria-label": label, title: label, tabindex: -1 });
  const make = (tag: string): Element => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, line] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  line.setAttribute("d", path);
  svg.append(line);
  element.append(svg);
  return element;
}

export class Enlargement {
  readonly #lanes = el("div", { class: "picture-lanes", role: "group", "aria-label": "Lanes shown" });
  readonly #controls = new ControlList(el("div", { class: "inline" }));
  readonly #back = button("◂ Back", () => edits.emit({ enlarge: "" }), { title: "Back to all pictures (Escape)" });
  readonly #bar = el(
    "section",
    { id: "picture-bar", "aria-label": "Picture", hidden: true },
    this.#back,
    this.#lanes,
    this.#controls.element,
  );
  readonly #tools = el("div", { id: "picture-tools", hidden: true });
  readonly #buttons = new Map<string, HTMLButtonElement>();
  /** The slot that the tools are over. */
  #slot: HTMLElement | undefined;
  #enlarged = false;

  constructor(zoom: Zoom) {
    const stage = byId("stage");
    byId("intro").after(this.#bar);
    stage.append(this.#tools);
    this.#tools.append(
      icon("Whole map (0)", "M4 4h12v12H4z", () => zoom.reset(), "zoom zoomed"),
      icon("Zoom out (−)", "M4 10h12", () => zoom.by(1 / zoomStep), "zoom zoomed"),
      icon("Zoom in (+). Drag, or W A S D, to move", "M4 10h12M10 4v12", () => zoom.by(zoomStep), "zoom"),
      icon("Enlarge (Enter; with Shift, all lanes)", "M12 3h5v5M17 3l-6 6M8 17H3v-5M3 17l6-6", () => this.#toggle(false), "grow"),
      icon("Enlarge for all lanes (Shift+Enter)", "M2 5h7v10H2zM11 5h7v10h-7z", () => this.#toggle(true), "grow all"),
      icon("Back to all pictures (Escape)", "M16 9h-5V4M11 9l6-6M4 11h5v5M9 11l-6 6", () => this.#toggle(false), "shrink"),
    );
    const follow = ({ target }: Event): void => {
      if (!(target instanceof Element) || this.#tools.contains(target)) return;
      this.#offer(target instanceof HTMLElement && target.matches(".slot") ? target : undefined);
    };
    for (const type of ["pointerover", "focusin"]) addEventListener(type, follow);
    document.documentElement.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#offer(undefined));
    addEventListener("resize", () => this.#offer(undefined));
    stage.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLElement) || !event.target.matches(".slot")) return;
      this.#slot = event.target;
      this.#toggle(event.shiftKey);
    });
    // Escape first lets go of what is held: a dialog, or the inspector's place.
    const onKey = ({ key }: KeyboardEvent): void => {
      const held = document.querySelector("dialog, .explanation:not([hidden]) .close");
      if (key === "Escape" && this.#enlarged && !held) edits.emit({ enlarge: "" });
    };
    addEventListener("keydown", onKey, { capture: true });
  }

  /** Marks the slots that the link enlarges. The style sheet hides all else. */
  show(form: Form): void {
    const focused = this.#bar.contains(document.activeElement);
    const wanted = form.values.enlarge ?? "";
    const [panel = "", lane] = wanted.split(".").reverse();
    const all = slots(byId("stage"));
    const before = all.find((slot) => slot.matches(".enlarged"));
    const matches = (slot: HTMLElement): boolean =>
      panelOf(slot) === panel || (slot.dataset.kind === "line" && panel === "map" && slot.dataset.lane !== "target");
    const chosen = all.filter((slot) => matches(slot) && (!lane || slot.dataset.lane === lane));
    for (const slot of all) {
      slot.classList.toggle("enlarged", chosen.includes(slot));
      slot.setAttribute("aria-keyshortcuts", slot.dataset.kind === "map" ? "Enter Shift+Enter Plus - 0 W A S D" : "Enter Shift+Enter");
    }
    const root = document.documentElement;
    const changed = (root.dataset.enlarged ?? "0") !== String(chosen.length);
    this.#enlarged = chosen.length > 0;
    if (this.#enlarged) root.dataset.enlarged = String(chosen.length);
    else delete root.dataset.enlarged;
    if (changed || !this.#slot?.offsetParent) this.#offer(undefined);

    const choices = all.filter(matches).length > 1 ? [{ id: "", name: "All" }, ...form.lanes] : [];
    arrange(
      this.#lanes,
      choices.map(({ id, name }) => this.#laneButton(id, name, panel, id === (lane ?? ""))),
    );
    // Where the target's card is out of sight, the slice must still be movable.
    const sliced = all.some(({ dataset: { kind } }) => kind === "cube") && !shows(form, "controls", "fn");
    const fields = chosen.some(({ dataset: { kind } }) => kind === "map" || kind === "cube");
    const spatial = chosen.some(({ dataset }) => dataset.lane);
    const holds = form.controls
      .filter(({ key, group }) => /^hold\d/.test(key) && group === "target")
      .map((control) => ({ ...control, label: `Slice at ${control.label}` }));
    this.#controls.show([...(spatial || sliced ? holds : []), ...form.controls.filter(({ key }) => fields && key === "tint")]);
    this.#back.hidden = !this.#enlarged;
    this.#bar.hidden = !(this.#enlarged || sliced) || form.values.controls === "none";
    if (focused && this.#bar.hidden) before?.focus();
  }

  #laneButton(id: string, name: string, panel: string, pressed: boolean): HTMLButtonElement {
    const element = this.#buttons.get(id) ?? button("", () => edits.emit({ enlarge: element.value }), { "data-lane": id });
    this.#buttons.set(id, element);
    return Object.assign(element, { textContent: name, value: id ? `${id}.${panel}` : panel, ariaPressed: String(pressed) });
  }

  #toggle(allLanes: boolean): void {
    const slot = this.#slot;
    if (!slot) return;
    const own = !allLanes && /^[a-d]$/.test(slot.dataset.lane ?? "") ? `${slot.dataset.lane}.` : "";
    edits.emit({ enlarge: this.#enlarged ? "" : own + panelOf(slot) });
    slot.focus({ preventScroll: true });
  }

  /** Puts the tools in a slot's upper right corner. */
  #offer(slot: HTMLElement | undefined): void {
    this.#slot = slot;
    this.#tools.hidden = !slot;
    if (!slot) return;
    const [box, stage] = [slot.getBoundingClientRect(), byId("stage").getBoundingClientRect()];
    Object.assign(this.#tools.style, { top: `${box.top - stage.top}px`, right: `${stage.right - box.right}px` });
    this.#tools.dataset.kind = slot.dataset.kind;
    const alike = slots(byId("stage")).filter((other) => panelOf(other) === panelOf(slot));
    this.#tools.toggleAttribute("data-several", alike.length > 1);
  }
}
