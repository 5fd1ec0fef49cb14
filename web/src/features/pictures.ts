// Panels as still or moving pictures, laid out afresh so that they do not depend on the window's size.

import type { Session } from "../engine/session";
import type { Bytes } from "../kit/bytes";
import { byId, count, el } from "../kit/dom";
import type { Form, Panel, RGB } from "../protocol/generated";
import { tickMilliseconds } from "../stage/motion";
import { bounds, largestTexture, layout, slots } from "../stage/scene";
import type { View } from "../stage/view";

export type Subject = Pick<Panel, "kind" | "lane" | "title">;

/** The panels that the page shows, each with a title that says whose it is. */
export function subjects(form: Form): Subject[] {
  const shown = slots(byId("stage")).filter((slot) => slot.offsetParent);
  return shown.map(({ dataset: { kind = "", lane = "", title = "" } }) => {
    const owner = form.lanes.find(({ id }) => id === lane)?.name;
    const size = Number(form.lanes.flatMap(({ controls }) => controls).find(({ key }) => key === `${lane}.draw`)?.value ?? 1);
    const what =
      kind === "map" || kind === "cube"
        ? `${kind === "cube" ? "ellipsoids" : "fields"}${size === 1 ? "" : ` at ${Math.round(100 * size)}%`}`
        : kind === "arm" || kind === "world"
          ? kind
          : form.problem.world
            ? "values"
            : "learned";
    return { kind, lane, title: owner ? `${owner}: ${what}` : title || "Target" };
  });
}

/** The target's name at a sample. One that changes has another from then on. */
function targetAt({ problem, values, controls }: Form, sample: number): string {
  if (!problem.changes || sample <= Number(values.change)) return problem.name;
  const named = controls.find(({ key }) => key === "fn")?.options?.find(({ value }) => value === values.then)?.label;
  const after = named ?? (values.then || `${problem.name} with a tool`);
  return sample < Number(values.change) + Number(values.over) ? `${problem.name}, turning into ${after}` : after;
}

/** Sizes in CSS pixels. */
const caption = 26;
const gap = 8;

/** Puts the lanes' panels in a row, or if they are many each map under its surface, and the shared ones beneath. */
function arrange(chosen: Subject[]) {
  const own = chosen.filter(({ lane }) => lane);
  const shared = chosen.filter(({ lane }) => !lane);
  const ownRows = own.length > 5 ? [own.filter(({ kind }) => kind !== "map"), own.filter(({ kind }) => kind === "map")] : [own];
  const perRow = Math.max(1, ...ownRows.map((row) => row.length));
  const rows = [...ownRows, shared].filter((row) => row.length > 0);
  const alone = chosen.length === 1;
  const width = alone ? 640 : Math.max((own[0]?.kind === "line" ? 400 : 290) * perRow, 320 * shared.length);
  let top = gap;
  const panels = rows.flatMap((row) => {
    const height = row === shared ? (alone ? 400 : 230) : alone ? 520 : 340;
    const step = (width - gap) / (row === shared ? row.length : perRow);
    const skipped = row === shared ? 0 : perRow - row.length;
    top += height + gap;
    return row.map((subject, i) => ({
      subject,
      edges: { left: gap + (skipped + i) * step, right: (skipped + i + 1) * step, top: top - height - gap, bottom: top - gap },
    }));
  });
  return { panels, width, height: top + caption };
}

/** Draws panels at the present sample, over a line that says what they show. */
async function draw(session: Session, view: View, form: Form, chosen: Subject[], wantedPixel: number): Promise<CanvasRenderingContext2D> {
  const plan = arrange(chosen);
  const pixel = Math.min(wantedPixel, largestTexture / plan.width);
  const scaled = (length: number): number => Math.round(length * pixel);
  const panels = plan.panels.map(({ subject, edges }) => ({ ...subject, bounds: bounds(edges, pixel) }));
  const [width, height, scene] = [scaled(plan.width), scaled(plan.height), layout(form, panels, pixel)];
  const pen = el("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the browser gave no canvas to draw on");
  pen.putImageData(await view.picture(scene, width, height), 0, 0);

  const css = ({ r, g, b }: RGB): string => `rgb(${255 * r} ${255 * g} ${255 * b})`;
  const { seed, runs } = form.values;
  const seeds = runs === "1" ? `seed ${seed}` : `curves: mean ± sd of ${runs} seeds from ${seed}`;
  Object.assign(pen, { font: `${scene.look.type}px ${getComputedStyle(document.body).fontFamily}`, fillStyle: css(scene.look.muted) });
  pen.fillText(
    `${targetAt(form, session.clock.sample)} · ${seeds} · ${count(session.clock.sample)} samples`,
    scaled(12),
    height - scaled(10),
    width - scaled(24),
  );
  Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: css(scene.look.paper) });
  pen.fillRect(0, 0, width, height);
  return pen;
}

/** Holds the run while pictures are taken, each with all lanes at one sample. The run then goes on as it was. */
async function record<Result>(
  { clock }: Session,
  view: View,
  form: Form,
  cancel: AbortSignal,
  take: (showAt: (sample: number) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const { goal, playing } = clock;
  clock.recording = true;
  clock.halt();
  try {
    return await take(async (sample) => {
      clock.seek(sample);
      await clock.changed.until(() => clock.arrived || cancel.aborted);
      cancel.throwIfAborted();
      const snapshots = [...clock.runners].map(async ([lane, { worker }]) =>
        view.set(lane, (await worker.call("snapshot", { fine: true, moving: false, viewKeys: form.viewKeys })).bytes),
      );
      await Promise.all(snapshots);
    });
  } finally {
    Object.assign(clock, { recording: false, playing });
    clock.seek(goal);
  }
}

export async function still(session: Session, view: View, form: Form, chosen: Subject[], cancel: AbortSignal): Promise<Blob> {
  const { canvas } = await record(session, view, form, cancel, async (showAt) => {
    await showAt(session.clock.goal);
    return draw(session, view, form, chosen, 2);
  });
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the picture is too large")))));
}

/** What a GIF is made with. */
export interface Filming {
  session: Session;
  view: View;
  form: Form;
  chosen: Subject[];
  cancel: AbortSignal;
  progress(share: number): void;
}

/** Makes a GIF of up to so many frames. `show` sets the pictures to one, counted from 1, and tells whether it is the last. */
async function film(filming: Filming, frames: number, milliseconds: number, show: (frame: number) => Promise<boolean>): Promise<Bytes> {
  const { session, view, form, chosen, cancel, progress } = filming;
  const take = async (frame: number): Promise<[pixels: ImageData, last: boolean]> => {
    const last = await show(frame);
    const pen = await draw(session, view, form, chosen, 1);
    return [pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height), last];
  };
  // An early and a late frame choose the colours.
  const [[early], [late]] = [await take(2), await take(frames)];
  const typical = new Uint8Array(await new Blob([early.data, late.data]).arrayBuffer());
  await session.linkWorker.call("beginGIF", { width: late.width, height: late.height, milliseconds }, typical);
  for (let frame = 1; frame <= frames; frame++) {
    progress((frame - 1) / frames);
    const [pixels, last] = await take(frame);
    await session.linkWorker.call("addFrame", {}, new Uint8Array(pixels.data.buffer));
    cancel.throwIfAborted();
    if (last) break;
  }
  const { bytes } = await session.linkWorker.call("endGIF", {});
  cancel.throwIfAborted();
  return bytes;
}

/** Replays the whole run as a GIF. It starts one step in, because slide programs show its first frame as a still. */
export function filmRun(filming: Filming): Promise<Bytes> {
  const { session, view, form, cancel } = filming;
  const { first, total } = session.clock;
  const frames = Math.max(1, Math.min(50, total - first));
  return record(session, view, form, cancel, (showAt) =>
    film(filming, frames, 120, (frame) => showAt(first + ((total - first) * frame) / frames).then(() => false)),
  );
}

/** Plays one episode of each lane's present policy as a GIF, for ten seconds at most. */
export function filmEpisode(filming: Filming): Promise<Bytes> {
  const { session, view, form, cancel } = filming;
  const [frames, milliseconds] = [200, 50];
  const { runners, goal } = session.clock;
  const over = new Set<string>();
  const show = async (frame: number): Promise<boolean> => {
    const afresh = frame <= 1;
    if (afresh) over.clear();
    const ticks = afresh ? 0 : Math.round(milliseconds / tickMilliseconds);
    const request = { ticks, afresh, settle: false, grab: [], wish: { number: 1, race: false, keys: "" }, viewKeys: form.viewKeys };
    for (const [lane, { worker }] of runners) {
      if (over.has(lane)) continue;
      const { value, bytes } = await worker.call("move", request);
      view.set(`${lane}.moving`, bytes);
      if (value.rests) over.add(lane);
      if (form.problem.inputs.length > 2)
        view.set(lane, (await worker.call("snapshot", { fine: false, moving: true, viewKeys: form.viewKeys })).bytes);
    }
    return over.size === runners.size;
  };
  return record(session, view, form, cancel, async (showAt) => {
    await showAt(goal);
    await show(1);
    return film(filming, frames, milliseconds, show);
  }).finally(() => {
    for (const lane of runners.keys()) view.set(`${lane}.moving`);
  });
}
