// Draws a frame of the recording into the cards' slots, with the browser's own canvas. Its measures are those of
// package render, so that the view can take over unnoticed; a browser test compares the two.

import { fromBase64 } from "../kit/bytes";
import { el } from "../kit/dom";
import type { Look, RGB } from "../protocol/generated";
import { layout, slots } from "./scene";

/** The types of internal/build/recording, which explains them. Bytes are in base64. */
export interface Recording {
  side: number;
  target: string;
  across: Axis;
  up: Axis;
  height: Axis;
  samples: Axis;
  ends: [string, string];
  colours: Record<string, string>;
  frames: Frame[];
}

interface Axis {
  name: string;
  ticks: Record<string, number>;
}

export interface Frame {
  sample: number;
  lanes: { fields: number; mae: number | null; heights: string; ellipses: string; curves: Record<string, number[]> }[];
  axes: Record<string, Axis>;
}

type Point = [x: number, y: number];
/** Places shares of a panel's axes. */
type Axes = (u: number, v: number) => Point;

const css = ({ r, g, b }: RGB, opacity = 1): string => `rgb(${255 * r} ${255 * g} ${255 * b} / ${opacity})`;
const shareOf = (height: number): number => (height - 28) / 200;
const colourAt = (scale: Uint8Array, share: number): number[] => {
  const at = 3 * Math.round(255 * Math.min(1, Math.max(0, share)));
  return [...scale.subarray(at, at + 3)];
};

export function drawFrame(stage: HTMLElement, recording: Recording, frame: Frame): void {
  // All are made, then measured, and then drawn. Otherwise the browser would lay the page out again for each.
  const canvases = slots(stage)
    .map((slot) => ({ slot, canvas: slot.querySelector("canvas") ?? slot.appendChild(el("canvas")) }))
    .map(({ slot, canvas }) => ({ slot, canvas, clientWidth: slot.clientWidth, clientHeight: slot.clientHeight }));
  const { lanes, look } = layout(FIRST_FORM, [], 1);
  const { fontFamily } = getComputedStyle(document.body);
  for (const { slot, canvas, clientWidth, clientHeight } of canvases) {
    const { kind = "", lane: id, title = "" } = slot.dataset;
    const shows = `${clientWidth} ${clientHeight} ${css(look.paper)} ${id === "target" ? "" : frame.sample}`;
    const context = canvas.getContext("2d", { willReadFrequently: true }); // so that it waits for no shaders
    if (!context || canvas.dataset.shows === shows) continue;
    canvas.dataset.shows = shows;
    const [width, height] = [Math.round(clientWidth * devicePixelRatio), Math.round(clientHeight * devicePixelRatio)];
    if (canvas.width === width && canvas.height === height) context.reset();
    else Object.assign(canvas, { width, height });
    context.scale(devicePixelRatio, devicePixelRatio);
    const panel = new Panel(context, clientWidth, clientHeight, look, recording, fontFamily);
    const index = lanes.findIndex((lane) => lane.id === id);
    const [lane, recorded] = [lanes[index], frame.lanes[index]];
    const heights = fromBase64(recorded?.heights ?? recording.target);
    if (kind === "surface") panel.surface(heights);
    else if (lane && recorded) panel.map(heights, fromBase64(recorded.ellipses ?? ""), lane.colour, lane.scale);
    else {
      const curves = lanes.map(({ name, colour }, i) => ({ name, colour, pairs: frame.lanes[i]?.curves[kind] ?? [] }));
      panel.curves(title, frame.axes[kind], curves);
    }
  }
}

class Panel {
  readonly #em: number;

  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly width: number,
    readonly height: number,
    readonly look: Look,
    readonly recording: Recording,
    readonly font: string,
  ) {
    this.#em = look.type;
    pen.font = `${this.#em}px ${this.font}`;
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
  }

  surface(heights: Uint8Array): void {
    const [em, { side, across, up, height, colours }, { rule, muted, paper }] = [this.#em, this.recording, this.look];
    const left = Math.max(...Object.keys(height.ticks).map((label) => this.pen.measureText(label).width)) + 2 + 0.9 * em;
    const [wide, high, boxHeight] = [this.width - left - 0.8 * em, this.height - 1.2 * em, 0.58];
    const [turn = 0, tilt = 0] = [FIRST_FORM.values.turn, FIRST_FORM.values.tilt].map((degrees) => (Number(degrees) * Math.PI) / 180);
    const zoom = Math.min(wide / Math.SQRT2, high / (Math.SQRT2 * Math.sin(tilt) + boxHeight * Math.cos(tilt)));
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const turned = (u: number, v: number): Point => [u * cos + v * sin, v * cos - u * sin];
    const project = (u: number, v: number, h = 0): Point => {
      const [right, away] = turned(u - 0.5, v - 0.5);
      return [left + wide / 2 + zoom * right, high / 2 - zoom * (away * Math.sin(tilt) + (h - 0.5) * boxHeight * Math.cos(tilt))];
    };
    this.#path([project(0, 0), project(1, 0), project(1, 1), project(0, 1), project(0, 0)], css(rule), css(rule, 0.45));
    const outside = em / zoom;
    for (const [label, u] of Object.entries(across.ticks)) if (u > 0) this.#text(label, project(u, -1.7 * outside));
    for (const [label, v] of Object.entries(up.ticks)) this.#text(label, project(1 + 0.9 * outside, v - 0.7 * outside));
    this.#text(across.name, project(0.5, -3.6 * outside));
    this.#text(up.name, project(1 + 2.3 * outside, 0.5 - 2 * outside));

    // There is no depth buffer, so the cells are drawn from back to front.
    const [scale, last] = [fromBase64(colours.surface ?? ""), side - 1];
    const bare = (["r", "g", "b"] as const).map((part) => 255 * (0.7 * paper[part] + 0.3 * muted[part]));
    const at = (i: number, j: number): number => shareOf(heights[j * side + i] || 28);
    const corners = Array.from(heights, (height, k) => project((k % side) / last, Math.floor(k / side) / last, shareOf(height || 28)));
    // Flat ground is one cell, which saves most of the first frame.
    const step = heights.some(Boolean) ? 1 : last;
    for (let j = last - step; j >= 0; j -= step) {
      for (let i = 0; i < last; i += step) {
        const [a, b, c, d] = [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)];
        const [right, away] = turned(((a + d - b - c) * last * boxHeight) / 2, ((a + b - c - d) * last * boxHeight) / 2);
        // The view's grid lines darken it a little.
        const light = 0.96 * (0.74 + (0.36 * (0.74 - 0.52 * right - 0.42 * away)) / Math.hypot(right, away, 1));
        const shade = heights[j * side + i] ? colourAt(scale, (a + b + c + d) / 4) : bare;
        this.pen.fillStyle = `rgb(${shade.map((part) => Math.round(part * light))})`;
        // It reaches under the cells in front of it and to its right, so that no seams show.
        const [i1, j0] = [Math.min(i + step + 1, last), Math.max(j - 1, 0)];
        this.pen.beginPath();
        for (const k of [j0 * side + i, j0 * side + i1, (j + step) * side + i1, (j + step) * side + i])
          this.pen.lineTo(...(corners[k] ?? [0, 0]));
        this.pen.fill();
      }
    }
    const [[x, y], tall] = [project(0, 0), zoom * boxHeight * Math.cos(tilt)];
    this.#bar(scale, [x - 0.35 * em, y], [x - 0.35 * em, y - tall], 0.4 * em);
    for (const [label, share] of Object.entries(height.ticks)) this.#text(label, [x - 0.75 * em, y - share * tall], "right");
    this.#text(height.name, [x - 0.35 * em, y - tall - 1.25 * em]);
  }

  map(heights: Uint8Array, ellipses: Uint8Array, lane: RGB, size: number): void {
    const [em, pen, { side, across, up, ends, colours }] = [this.#em, this.pen, this.recording];
    const [wide, high] = [this.width - 3.3 * em, this.height - 4.9 * em];
    const length = Math.round(Math.min(wide, high));
    const [left, top] = [Math.round(2.8 * em + (wide - length) / 2), Math.round(0.6 * em + (high - length) / 2)];
    const place: Axes = (u, v) => [left + u * length, top + (1 - v) * length];
    const scale = fromBase64(colours[document.documentElement.dataset.theme ?? ""] ?? "");
    const ground = new ImageData(side, side);
    heights.forEach((height, i) => {
      if (height) ground.data.set([...colourAt(scale, shareOf(height)), 255], 4 * (side * (side - 1 - Math.floor(i / side)) + (i % side)));
    });
    const small = el("canvas", { width: side, height: side });
    small.getContext("2d")?.putImageData(ground, 0, 0);
    pen.save();
    pen.beginPath();
    pen.rect(left, top, length, length);
    pen.clip();
    pen.drawImage(small, 0.5, 0.5, side - 1, side - 1, left, top, length, length);

    // The more ink the fields would take, the fainter they are.
    const fields = Array.from({ length: ellipses.length / 6 }, (_, i) => {
      const [u = 0, v = 0, a = 0, b = 0, angle = 0, weight = 0] = ellipses.subarray(6 * i);
      const radius = (code: number): number => size * 2 ** ((code - 230) / 24);
      const centre = place((1.2 * u) / 255 - 0.1, (1.2 * v) / 255 - 0.1);
      return { centre, a: radius(a), b: radius(b), angle: (-Math.PI * angle) / 255, weight: weight / 255 };
    });
    pen.lineWidth = Math.min(1.2, Math.max(0.75, length / 300));
    const outlined = fields.reduce((sum, { a, b, weight }) => sum + (weight * pen.lineWidth * 4 * Math.hypot(a, b)) / length, 0);
    const inside = fields.reduce((sum, { a, b, weight }) => sum + weight * Math.PI * a * b, 0);
    const opacity = 0.5 / Math.hypot(0.5, outlined);
    const ink = `color-mix(in srgb, ${css(lane)} 78%, ${css(this.look.ink)})`;
    pen.strokeStyle = pen.fillStyle = ink;
    for (const { centre, a, b, angle, weight } of fields) {
      pen.beginPath();
      pen.ellipse(...centre, a * length, b * length, angle, 0, 2 * Math.PI);
      pen.globalAlpha = opacity * weight;
      pen.stroke();
      pen.globalAlpha *= Math.min(0.2, 0.125 / (inside * opacity));
      if (pen.globalAlpha > 1 / 255) pen.fill();
    }
    pen.restore();

    this.#path([place(0, 0), place(0, 1), place(1, 1), place(1, 0)], css(this.look.rule));
    this.#axes(place, across, up);
    this.#text(up.name, [left - 2.4 * em, top + length / 2]);
    const [key, y] = [`prediction  ${ends[0]}`, top + length + 3.45 * em];
    const spare = Math.max(0, 21 * em - length) / 2;
    const from = Math.max(left - spare, 1.2 * em) - 0.7 * em + pen.measureText(key).width;
    const to = Math.min(left + length + spare, this.width - 0.2 * em) - pen.measureText(ends[1]).width - 0.3 * em;
    this.#bar(scale, [from, y], [to, y], 0.5 * em);
    this.#text(key, [from - 0.3 * em, y], "right");
    this.#text(ends[1], [to + 0.3 * em, y], "left");
  }

  curves(title: string, upright: Axis | undefined, curves: { name: string; colour: RGB; pairs: number[] }[]): void {
    const [em, pen, squat] = [this.#em, this.pen, this.height < 11 * this.#em];
    const bottom = this.height - (squat ? 1.5 : 2.7) * em;
    const place: Axes = (u, v) => [4.2 * em + u * (this.width - 5.3 * em), bottom - v * (bottom - 2.5 * em)];
    for (const share of Object.values(upright?.ticks ?? {})) this.#path([place(0, share), place(1, share)], css(this.look.rule));
    this.#axes(place, { ...this.recording.samples, ...(squat && { name: "" }) }, upright);
    let right = this.width - 0.4 * em;
    for (const { name, colour, pairs } of curves.toReversed()) {
      const points = Array.from({ length: pairs.length / 2 }, (_, i) => place((pairs[2 * i] ?? 0) / 1000, (pairs[2 * i + 1] ?? 0) / 1000));
      this.#path(points, css(colour), "", 1.7);
      this.#text(name, [right, em], "right", colour);
      right -= pen.measureText(name).width + 1.9 * em;
    }
    pen.font = `600 ${em}px ${this.font}`;
    this.#text(title, [0.4 * em, em], "left", this.look.ink);
  }

  #axes(place: Axes, across: Axis, up: Axis | undefined): void {
    const [em, [left, bottom]] = [this.#em, place(0, 0)];
    this.#path([place(0, 0), place(1, 0)], css(this.look.muted));
    for (const [label, u] of Object.entries(across.ticks)) this.#text(label, [place(u, 0)[0], bottom + 0.95 * em]);
    for (const [label, v] of Object.entries(up?.ticks ?? {})) this.#text(label, [left - 0.4 * em, place(0, v)[1]], "right");
    this.#text(across.name, [place(0.5, 0)[0], bottom + 2 * em]);
  }

  #bar(scale: Uint8Array, from: Point, to: Point, width: number): void {
    const gradient = this.pen.createLinearGradient(...from, ...to);
    for (let share = 0; share <= 1; share += 1 / 8) gradient.addColorStop(share, `rgb(${colourAt(scale, share)})`);
    this.#path([from, to], gradient, "", width);
  }

  #path(points: Point[], stroke: string | CanvasGradient, fill = "", lineWidth = 1): void {
    const { pen } = this;
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    Object.assign(pen, { strokeStyle: stroke, fillStyle: fill, lineWidth });
    if (fill) pen.fill();
    pen.stroke();
  }

  #text(text: string, [x, y]: Point, textAlign: CanvasTextAlign = "center", colour = this.look.muted): void {
    Object.assign(this.pen, { textAlign, fillStyle: css(colour) });
    const room = textAlign === "center" ? this.width - this.pen.measureText(text).width / 2 : Infinity;
    this.pen.fillText(text, Math.min(x, room), y);
  }
}
