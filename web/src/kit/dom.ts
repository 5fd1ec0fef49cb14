// Small helpers for the page. Text only ever enters it as text nodes and
// attribute values, never as HTML.

type Attributes = Record<string, string | number | boolean | undefined>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

export function button(text: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

export function closeButton(label: string, action: () => void): HTMLButtonElement {
  return button("×", action, { class: "icon close", "aria-label": label, title: label });
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Type;
}

/** Gives a parent these children, moving none that is in place, so that focus and drags survive. */
export function arrange(parent: Element, children: Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/** Scrolls an element into view. In a frame only the sheet may scroll, and not the host's page. */
export function reveal(element: Element): void {
  if (window === parent) element.scrollIntoView({ block: "nearest" });
  else {
    const sheet = byId("sheet");
    sheet.scrollTop += Math.max(0, element.getBoundingClientRect().bottom - sheet.getBoundingClientRect().bottom);
  }
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function table([headings = [], ...rows]: (Node | string)[][]): HTMLTableElement {
  const words = (heading: Node | string = ""): string => (typeof heading === "string" ? heading : (heading.textContent ?? ""));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...headings.map((cell) => el("th", { scope: "col" }, cell)))),
    el("tbody", {}, ...rows.map((row) => el("tr", {}, ...row.map((cell, i) => el("td", { "data-heading": words(headings[i]) }, cell))))),
  );
}

const wholeNumbers = new Intl.NumberFormat("en");

export function count(value: number): string {
  return wholeNumbers.format(value);
}

/** Writes a measured value with a few significant digits. */
export function figure(value: number | null, digits = 3): string {
  if (value === null) return "–";
  const size = Math.abs(value);
  const plain = size >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits);
  return (size === 0 ? "0" : size < 1e-5 || size >= 1e7 ? value.toExponential(1) : plain).replaceAll("-", "−");
}

export function percent(share: number | null | undefined, decimals = 1): string {
  return typeof share === "number" ? `${(100 * share).toFixed(decimals)}%` : "–";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function timeLeft(seconds: number): string {
  return seconds > 90 ? `${count(Math.round(seconds / 60))} min left` : seconds > 0 ? `${Math.ceil(seconds)} s left` : "";
}
