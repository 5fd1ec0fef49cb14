// Native controls for the settings that Go's table describes.

import { arrange, el } from "../kit/dom";
import { directionOf, onSlide } from "../kit/gesture";
import { Signal } from "../kit/signal";
import type { Changes } from "../protocol/form";
import type { Control } from "../protocol/generated";

/** Every control's changes come here. */
export const edits = new Signal<Changes>();

export interface Widget {
  element: HTMLElement;
  show(control: Control): void;
}

/** Keeps a container's controls in step with the form, without rebuilding those in use. */
export class ControlList {
  readonly element: HTMLElement;
  #widgets = new Map<string, Widget>();

  constructor(element: HTMLElement = el("div", { class: "controls" })) {
    this.element = element;
  }

  show(controls: Control[], ...after: Element[]): void {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      // A held input keeps its key from one problem to the next, but not its name or its range.
      const shape = JSON.stringify([control.key, control.help, control.label, control.slider]);
      const widget = before.get(shape) ?? labelled(control);
      widget.show(control);
      this.#widgets.set(shape, widget);
    }
    arrange(this.element, [...[...this.#widgets.values()].map((widget) => widget.element), ...after]);
  }
}

let serial = 0;

function labelled(control: Control): Widget {
  const id = `control-${++serial}`;
  const attributes = { id, name: control.key, "aria-describedby": `${id}-help` };
  const input = { choice, switch: toggle, int: amount, real: amount, text: typed, list: typed }[control.kind](control, attributes);
  const help = el("span", { id: `${id}-help`, class: "help" });
  const element = el("div", { class: `control ${control.kind}` }, el("label", { for: id }, control.label), input.element, help);
  return {
    element,
    show(now) {
      input.show(now);
      const chosen = now.options?.find((option) => option.value === now.value)?.help ?? "";
      help.textContent = `${now.symbol ? `${now.symbol}: ` : ""}${now.help} ${chosen}`;
      element.classList.toggle("given", now.given);
    },
  };
}

type Attributes = Record<string, string>;

export function choice(control: Control, attributes: Attributes, change = (value: string) => edits.emit({ [control.key]: value })): Widget {
  const element = el("select", { "aria-label": control.label, ...attributes }); // a narrow card hides some labels
  element.addEventListener("change", () => change(element.value));
  let offered = "";
  return {
    element,
    show({ options = [], value }) {
      if (offered !== JSON.stringify(options)) {
        offered = JSON.stringify(options);
        element.replaceChildren(...options.map((option) => el("option", { value: option.value, title: option.help }, option.label)));
      }
      element.value = value;
    },
  };
}

function toggle(control: Control, attributes: Attributes): Widget {
  const element = el("input", { type: "checkbox", ...attributes });
  element.addEventListener("change", () => edits.emit({ [control.key]: element.checked ? "1" : "0" }));
  return {
    element,
    show({ value }) {
      element.checked = value === "1";
    },
  };
}

/** A box of text. A form that arrives never overwrites what is being typed. */
export function textBox(attributes: Attributes, change: (text: string) => void) {
  const element = el("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
  element.addEventListener("change", () => change(element.value.trim()));
  let typing = false;
  for (const type of ["input", "change", "blur"]) {
    element.addEventListener(type, () => {
      typing = type === "input";
    });
  }
  return {
    element,
    show({ value }: { value: string }): void {
      if (typing) return;
      element.value = value;
      element.style.setProperty("--digits", String(value.length));
    },
  };
}

function typed(control: Control, attributes: Attributes): Widget & { element: HTMLInputElement } {
  return textBox(attributes, (text) => edits.emit({ [control.key]: text }));
}

const notches = 100;

/** Keeps three digits, or more where a range lies far from zero, as years do. */
export function roundedFor(value: number, range: number): number {
  const tidy = Math.abs(value) < range / 1e6 ? 0 : value;
  return Number(tidy.toPrecision(Math.min(15, 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(tidy) / range))))));
}

/** A typed number, with a slider if the setting has one. Its word, such as "none", lies past the slider's top. */
function amount(control: Control, attributes: Attributes): Widget {
  const box = typed(control, { ...attributes, class: "number", title: control.unit ?? "" });
  if (!control.slider) return box;
  const { min, max, log } = control.slider;
  const top = control.word ? notches - 4 : notches;
  const valueAt = (notch: number): string => {
    if (notch > top && control.word) return control.word;
    const value = log ? min * (max / min) ** (notch / top) : min + ((max - min) * notch) / top;
    const whole = control.kind === "int" ? Math.round(value) : value;
    return String(log ? Number(whole.toPrecision(2)) : Math.min(max, Math.max(min, roundedFor(whole, max - min))));
  };
  const notchOf = (value: number): number =>
    Number.isNaN(value)
      ? notches
      : Math.min(top, top * (log ? Math.log(Math.max(value, min) / min) / Math.log(max / min) : (value - min) / (max - min)));

  const slider = el("input", {
    type: "range",
    max: notches,
    "aria-label": control.label,
    "aria-describedby": attributes["aria-describedby"],
  });
  const moved = (): void => {
    box.element.value = valueAt(slider.valueAsNumber);
    edits.emit({ [control.key]: box.element.value });
  };
  onSlide(slider, moved);
  // Several notches may round to one value, and an arrow key goes on to the next.
  slider.addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    const before = valueAt(slider.valueAsNumber);
    for (let i = 0; i < notches && valueAt(slider.valueAsNumber) === before; i++) slider.valueAsNumber += direction;
    moved();
  });
  return {
    element: el("span", { class: "amount" }, slider, box.element),
    show(now) {
      box.show(now);
      slider.setAttribute("aria-valuetext", `${now.value} ${now.unit ?? ""}`);
      if (!slider.matches(":active") && valueAt(slider.valueAsNumber) !== now.value) slider.value = String(notchOf(Number(now.value)));
    },
  };
}
