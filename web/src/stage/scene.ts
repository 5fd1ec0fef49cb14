// What the view is told to draw. Go's side of it is internal/picture/scene.

import type { Form } from "../protocol/form";

export interface Panel {
  kind: string;
  lane: string;
  title: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Place {
  u: number;
  v: number;
}

/** The parts of a scene that a pointer or a key changes. */
export interface Pointing {
  turn: number;
  tilt: number;
  cursor: Place | null;
  readout: Place | null;
}

export interface Scene extends Pointing {
  panels: Panel[];
  lanes: { id: string; name: string; colour: number; scale: number }[];
  look: { paper: number; ink: number; muted: number; rule: number; pixel: number; type: number };
  beneath: string;
}

export type Layout = Omit<Scene, keyof Pointing>;

/** The longest side that every WebGL2 device can draw. */
export const largestTexture = 4096;

/** The form's lanes and the theme's colours, for `pixel` device pixels to a CSS pixel. */
export function layout(form: Form, panels: Panel[], pixel: number): Layout {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): number => {
    const hex = style.getPropertyValue(`--${name}`).trim().slice(1);
    return Number.parseInt(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex, 16);
  };
  return {
    panels,
    lanes: form.lanes.map(({ id, name, controls }) => ({
      id,
      name,
      colour: colour(`lane-${id}`),
      scale: Number(controls.find(({ key }) => key === `${id}.draw`)?.value ?? 1),
    })),
    look: {
      paper: colour("paper"),
      ink: colour("ink"),
      muted: colour("muted"),
      rule: colour("rule"),
      pixel,
      type: 0.82 * Number.parseFloat(style.fontSize) * pixel,
    },
    beneath: form.values.map ?? "",
  };
}

export function slots(stage: HTMLElement): HTMLElement[] {
  return [...stage.querySelectorAll<HTMLElement>(".slot")];
}

/** Where the browser has put the stage's slots, in device pixels. */
export function measure(stage: HTMLElement, pixel: number): Panel[] {
  const origin = stage.getBoundingClientRect();
  return slots(stage).map((slot) => {
    const { left, top, right, bottom } = slot.getBoundingClientRect();
    const [x, y] = [(at: number) => Math.round((at - origin.left) * pixel), (at: number) => Math.round((at - origin.top) * pixel)];
    const { kind = "", lane = "", title = "" } = slot.dataset;
    return { kind, lane, title, left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
  });
}
