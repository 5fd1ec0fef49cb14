// The small pictures of the lessons' menu. A test of internal/lab/lesson traces them from the lessons' own runs.

import { el } from "../kit/dom";

/** One lane's marks, or with no lane the target's, on a square of `side`. */
interface Stroke {
  lane: string;
  /** Each is a centre, two radii and an angle in degrees. */
  ellipses?: number[][];
  /** Each is its points, x then y. */
  lines?: number[][];
}

const side = 200;
const gap = 16;
/** About twice the size at which a picture is shown; a browser shrinks a larger canvas coarsely. */
const scale = 0.65;

/** Fetches them all, and gives the function that draws a lesson's. */
export async function loadSketches(): Promise<(id: string) => HTMLCanvasElement> {
  const sketches: Record<string, { tiles: Stroke[][] }> = (await import("../protocol/sketches.json")).default;
  return (id) => draw(sketches[id]?.tiles ?? []);
}

function draw(tiles: Stroke[][]): HTMLCanvasElement {
  const canvas = el("canvas", { width: Math.round(scale * (2 * side + gap)), height: scale * side, "aria-hidden": "true" });
  const [pen, theme] = [canvas.getContext("2d"), getComputedStyle(document.documentElement)];
  if (!pen) return canvas;
  pen.scale(scale, scale);
  tiles.forEach((strokes, i) => {
    pen.save();
    pen.translate(i * (side + gap), 0);
    pen.beginPath();
    pen.roundRect(0, 0, side, side, 10);
    pen.fillStyle = theme.getPropertyValue("--ground");
    pen.fill();
    pen.clip();
    for (const { lane, ellipses = [], lines = [] } of strokes) {
      pen.strokeStyle = theme.getPropertyValue(lane ? `--lane-${lane}` : "--muted");
      pen.lineWidth = ellipses.length + lines.length > 30 ? 1.6 : lane ? 4 : 2;
      pen.lineJoin = "round";
      pen.beginPath();
      for (const [x = 0, y = 0, a = 0, b = 0, degrees = 0] of ellipses) {
        const angle = (degrees * Math.PI) / 180;
        pen.moveTo(x + a * Math.cos(angle), y + a * Math.sin(angle));
        pen.ellipse(x, y, a, b, angle, 0, 2 * Math.PI);
      }
      for (const line of lines) for (let at = 0; at < line.length; at += 2) pen[at ? "lineTo" : "moveTo"](line[at] ?? 0, line[at + 1] ?? 0);
      pen.stroke();
    }
    pen.restore();
  });
  return canvas;
}
