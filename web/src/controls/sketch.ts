// A pad for drawing the points of a function of one input by hand.

import { el } from "../kit/dom";

/** The least distance between the points of one stroke, as a share of the pad. */
const spacing = 0.02;

export function sketchPad(): { element: HTMLElement; csv(): string; clear(): void } {
  const element = el("div", {
    class: "pad",
    role: "img",
    "aria-label": "Drawing pad. From the keyboard, type the points into the box beside it.",
  });
  const points: [number, number][] = [];
  const add = (event: PointerEvent): void => {
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    const { left, bottom, width, height } = element.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    const [lastX, lastY] = points.at(-1) ?? [-1, -1];
    const crowded = event.type === "pointermove" && Math.hypot(x - lastX, y - lastY) < spacing;
    if (!element.hasPointerCapture(event.pointerId) || crowded || Math.min(x, y) < 0 || Math.max(x, y) > 1) return;
    points.push([x, y]);
    const dot = el("i");
    Object.assign(dot.style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
    element.append(dot);
  };
  element.addEventListener("pointerdown", add);
  element.addEventListener("pointermove", add);
  return {
    element,
    csv: () => ["x,y", ...points.map((point) => point.map((value) => value.toFixed(4)).join())].join("\n"),
    clear() {
      points.length = 0;
      element.replaceChildren();
    },
  };
}
