// What the view is told to draw. The scene is declared in internal/picture/scene.

import type { Camera, Form, Panel, Rectangle, RGB, Scene } from "../protocol/generated";

/** A place in a panel's axes, from 0 to 1. */
export interface Spot {
  u: number;
  v: number;
}

/** The parts of a scene that a pointer or a key changes. */
export interface Pointing extends Camera {
  /** The inspected place in the whole slice, so that zooming leaves it where it is. */
  cursor: Spot | null;
  readout: Spot | null;
  window: Scene["window"];
}

/** The part of the whole slice that a link zooms to. */
export function windowOf({ values }: Form): Scene["window"] {
  const [factor = 1, u = 0.5, v = 0.5] = values.zoom?.split(",").filter(Boolean).map(Number) ?? [];
  const size = 1 / factor;
  const corner = (middle: number): number => Math.min(1 - size, Math.max(0, middle - size / 2));
  return { u: corner(u), v: corner(v), size };
}

/** A place of the whole slice, in the shares of a window. */
export function within({ u, v }: Spot, window: Scene["window"]): Spot {
  return { u: (u - window.u) / window.size, v: (v - window.v) / window.size };
}

export type Layout = Omit<Scene, "camera" | "cursor" | "readout" | "window">;

export function sceneOf(fixed: Layout, { turn, tilt, cursor, readout, window }: Pointing): Scene {
  const place = (spot: Spot | null) => ({ set: spot !== null, u: 0, v: 0, ...spot });
  return { ...fixed, camera: { turn, tilt }, cursor: place(cursor), readout: place(readout), window };
}

/** Edges in CSS pixels, as a rectangle of device pixels. */
export function bounds({ left, top, right, bottom }: Record<"left" | "top" | "right" | "bottom", number>, pixel: number): Rectangle {
  const corner = (x: number, y: number) => ({ x: Math.round(x * pixel), y: Math.round(y * pixel) });
  return { min: corner(left, top), max: corner(right, bottom) };
}

/** The longest side that every WebGL2 device can draw. */
export const largestTexture = 4096;

/** The form's lanes and the theme's colours, for `pixel` device pixels to a CSS pixel. */
export function layout(form: Form, panels: Panel[], pixel: number): Layout {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): RGB => {
    const hex = style.getPropertyValue(`--${name}`).trim().slice(1);
    const code = Number.parseInt(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex, 16);
    return { r: (code >> 16) / 255, g: ((code >> 8) & 255) / 255, b: (code & 255) / 255 };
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
      type: Number(style.getPropertyValue("--label") || 0.82) * Number.parseFloat(style.fontSize) * pixel,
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
    const { x, y, width, height } = slot.getBoundingClientRect();
    const { kind = "", lane = "", title = "" } = slot.dataset;
    return { kind, lane, title, bounds: bounds(new DOMRect(x - origin.x, y - origin.y, width, height), pixel) };
  });
}
