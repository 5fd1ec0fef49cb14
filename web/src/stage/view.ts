// The page's end of cmd/wasm, which draws into the stage's slots.

import { compiled } from "../host/assets";
import type { Bytes } from "../kit/bytes";
import { byId, el, messageOf } from "../kit/dom";
import { notify } from "../kit/notices";
import { Signal } from "../kit/signal";
import type { Form, Scene } from "../protocol/generated";
import { type Engine, runEbiten } from "./ebiten";
import { type Layout, largestTexture, layout, measure, type Pointing, type Spot, sceneOf, slots, within } from "./scene";

interface Order {
  scene: Scene;
  width: number;
  height: number;
  deliver(pixels: Uint8ClampedArray<ArrayBuffer>): void;
}

/** Contexts that are lost this often within a minute are not worth another try. */
const mostLosses = 5;

export class View {
  readonly changed = new Signal();
  /** "off" until something is to be drawn, and "on" from the first frame. */
  state: "off" | "loading" | "on" | "failed" = "off";
  /** While a run plays, a slow frame may leave panels for the next. */
  playing = false;
  readonly pointing: Pointing = { turn: 0, tilt: 0, cursor: null, readout: null, window: { u: 0, v: 0, size: 1 } };
  readonly #stage = byId("stage");
  readonly #snapshots = new Map<string, Bytes>();
  readonly #unsent = new Map<string, Bytes>();
  readonly #resizes = new ResizeObserver(() => this.#measure());
  #form: Form | undefined;
  #layout: Layout | undefined;
  #size: [number, number] = [1, 1];
  #sceneIsNew = false;
  /** Whether the last frame left panels for the next. */
  #behind = false;
  #orders: Order[] = [];
  #engine: Engine | undefined;
  #losses: number[] = [];
  /** A browser has 16 WebGL contexts for all frames of a page, so a frame takes one only while it is seen. */
  #seen = window === parent;
  #host = this.#newHost();

  constructor() {
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#measure());
    const watchRatio = (): void => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
      this.#measure();
    };
    watchRatio();
    addEventListener("resize", () => this.#measure());
  }

  /** Whether snapshots would be seen, now or once the view has loaded. */
  get wanted(): boolean {
    return this.state !== "failed" && (this.#layout?.panels.length ?? 0) > 0;
  }

  /** Whether the canvas shows all that it has been given, or never will. */
  get drawn(): boolean {
    return !this.wanted || (this.state === "on" && this.#unsent.size === 0 && !this.#sceneIsNew && !this.#behind);
  }

  /** Follows the page's slots, once the page shows a form. */
  show(form: Form): void {
    this.#form = form;
    this.#resizes.disconnect();
    for (const element of [this.#stage, ...slots(this.#stage)]) this.#resizes.observe(element);
    this.#measure();
    this.#startIfDue();
  }

  /** Hears whether the stage is out of sight. */
  suspend(hidden: boolean): void {
    this.#seen = !hidden || window === parent;
    this.#startIfDue();
  }

  #startIfDue(): void {
    if (this.wanted && this.#seen && this.state === "off") void this.#start();
  }

  snapshot(key: string): Bytes | undefined {
    return this.#snapshots.get(key);
  }

  /** Stores a snapshot under one of internal/picture/scene's keys, or with none removes it. */
  set(key: string, bytes?: Bytes): void {
    if (!bytes && !this.#snapshots.delete(key)) return;
    if (bytes) this.#snapshots.set(key, bytes);
    this.#unsent.set(key, bytes ?? new Uint8Array());
    this.#engine?.wake();
  }

  point(change: Partial<Pointing>): void {
    Object.assign(this.pointing, change);
    this.#sceneIsNew = true;
    this.#engine?.wake();
  }

  /** The inspected place, in the shares of the maps as they are zoomed. */
  get cursor(): Spot | null {
    return this.pointing.cursor && within(this.pointing.cursor, this.pointing.window);
  }

  set cursor(place: Spot | null) {
    const { u, v, size } = this.pointing.window;
    this.point({ cursor: place && { u: u + size * place.u, v: v + size * place.v } });
  }

  /** The place under a pointer in a slot, if it is inside the axes. */
  locate(slot: HTMLElement, event: MouseEvent): Spot | null {
    const { u, v } = this.placeOf(slot, event);
    return Math.min(u, v) >= 0 && Math.max(u, v) <= 1 ? { u, v } : null;
  }

  /** The same, inside the axes or not. */
  placeOf(slot: HTMLElement, { clientX, clientY }: MouseEvent): Spot {
    const origin = this.#stage.getBoundingClientRect();
    const pixel = this.#layout?.look.pixel ?? 1;
    const [u = -1, v = -1] =
      this.#host.locate?.(slots(this.#stage).indexOf(slot), (clientX - origin.left) * pixel, (clientY - origin.top) * pixel) ?? [];
    return { u, v };
  }

  /** Draws other panels off screen. */
  picture(panels: Layout, width: number, height: number): Promise<ImageData> {
    return new Promise((resolve, reject) => {
      if (this.state !== "on") reject(new Error("the pictures are not being drawn"));
      const scene = sceneOf(panels, { ...this.pointing, cursor: null, readout: null });
      this.#orders.push({ scene, width, height, deliver: (pixels) => resolve(new ImageData(pixels, width, height)) });
      this.#engine?.wake();
    });
  }

  #measure(): void {
    if (!this.#form) return;
    const { width, height } = this.#stage.getBoundingClientRect();
    // A deck may enlarge its frames, and a frame cannot tell.
    const sharp = window === parent ? devicePixelRatio : Math.max(devicePixelRatio, 2);
    const pixel = Math.min(sharp, largestTexture / Math.max(width, height, 1));
    const next = layout(this.#form, measure(this.#stage, pixel), pixel);
    const size: [number, number] = [Math.max(1, Math.round(width * pixel)), Math.max(1, Math.round(height * pixel))];
    if (JSON.stringify([next, size]) === JSON.stringify([this.#layout, this.#size])) return;
    [this.#layout, this.#size] = [next, size];
    this.point({});
  }

  async #start(): Promise<void> {
    this.#become("loading");
    for (const [key, bytes] of this.#snapshots) this.#unsent.set(key, bytes);
    this.#sceneIsNew = true;
    try {
      if (!("WebGL2RenderingContext" in window)) return this.#fail("it is not supported");
      const module = await compiled("view");
      this.#host = this.#newHost();
      Object.assign(window, { fieldlabViewHost: this.#host });
      this.#engine = await runEbiten(
        module,
        this.#stage,
        () => this.#size,
        () => this.#recover(),
      );
      if (this.state === "failed") this.#engine.stop();
      else this.#engine.wake();
    } catch (error) {
      this.#become("failed");
      notify("view", "error", `There will be no pictures. ${messageOf(error)} The learners still run.`);
    }
  }

  /** Starts another engine. The runs are in the workers, and go on untouched. */
  #recover(): void {
    if (this.state === "failed") return;
    this.#engine?.stop();
    this.#engine = undefined;
    this.#losses = [...this.#losses.filter((time) => time > Date.now() - 60_000), Date.now()];
    // Out of sight, the context has gone to another frame, and taking one back would take it from a third.
    if (!this.#seen) this.#become("off");
    else if (this.#losses.length < mostLosses) void this.#start();
    else this.#fail("the graphics keep being lost");
  }

  #fail(cause: string): void {
    this.#engine?.stop();
    this.#become("failed");
    notify(
      "view",
      "error",
      `The pictures need WebGL2, which this browser does not offer (${cause}). Turn on graphics acceleration, or try another browser. The learners still run, and their figures can be exported.`,
    );
  }

  #become(state: View["state"]): void {
    this.state = state;
    this.changed.emit();
  }

  /** What the Go program calls. It fills in locate. */
  #newHost() {
    return {
      locate: undefined as ((panel: number, x: number, y: number) => number[]) | undefined,
      typeset,
      failed: (cause: string): void => this.#fail(cause),
      news: () => {
        const news = {
          scene: this.#sceneIsNew && this.#layout && sceneOf(this.#layout, this.pointing),
          snapshots: [...this.#unsent],
          picture: this.#orders.shift(),
          playing: this.playing,
        };
        this.#sceneIsNew = false;
        this.#unsent.clear();
        if (this.#orders.length > 0) this.#engine?.wake();
        return news;
      },
      drawn: (behind: boolean): void => {
        this.#behind = behind;
        if (behind) this.#engine?.wake();
        // Listeners must not run inside Go's frame.
        queueMicrotask(() => this.state !== "failed" && this.#become("on"));
      },
    };
  }
}

const typesetter = el("canvas").getContext("2d", { willReadFrequently: true });

/** Draws a line of text in white, in the page's own font. */
function typeset(text: string, size: number, bold: boolean): ImageData {
  if (!typesetter) return new ImageData(1, 1);
  const font = `${bold ? 600 : 400} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  typesetter.font = font;
  const width = Math.min(largestTexture / 2, Math.ceil(typesetter.measureText(text).width) + 2);
  const height = Math.ceil(1.3 * size);
  Object.assign(typesetter.canvas, { width, height });
  Object.assign(typesetter, { font, fillStyle: "#fff" });
  typesetter.fillText(text, 1, Math.round(size));
  return typesetter.getImageData(0, 0, width, height);
}
