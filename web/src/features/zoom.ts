// Zooming and moving the maps, all in step. The view follows at once; the link, and with it fresh snapshots, a moment later.

import type { Session } from "../engine/session";
import { byId } from "../kit/dom";
import { type Spot, windowOf } from "../stage/scene";
import type { View } from "../stage/view";

const most = 64;
/** The factor of one press of a key or a button. */
export const zoomStep = 1.5;
/** A pointer that has moved this many pixels drags, and no longer clicks. */
const slack = 4;
const middle: Spot = { u: 0.5, v: 0.5 };
const pans: Record<string, [number, number]> = { a: [-1, 0], d: [1, 0], w: [0, 1], s: [0, -1] };

function mapOf({ target }: Event): HTMLElement | undefined {
  return target instanceof HTMLElement && target.matches('.slot[data-kind="map"]') ? target : undefined;
}

export class Zoom {
  readonly #session: Session;
  readonly #view: View;
  #saving = 0;

  constructor(session: Session, view: View) {
    this.#session = session;
    this.#view = view;
    // While a gesture goes on, the view is ahead of the link.
    session.changed.on(() => {
      if (this.#saving || session.busy || !session.form) return;
      const { u, v, size } = windowOf(session.form);
      this.#show(u, v, size);
    });
    this.#wireWheelAndKeys();
    this.#wirePointers();
  }

  /** Zooms by a factor, keeping one place of the map where it is. */
  by(factor: number, about = middle): void {
    const { u, v, size } = this.#view.pointing.window;
    const next = Math.min(1, Math.max(1 / most, size / factor));
    this.#move(u + about.u * (size - next), v + about.v * (size - next), next);
  }

  reset(): void {
    this.#move(0, 0, 1);
  }

  /** Moves by shares of the map's side. */
  #pan(right: number, up: number): void {
    const { u, v, size } = this.#view.pointing.window;
    this.#move(u + right * size, v + up * size, size);
  }

  #show(u: number, v: number, size: number): boolean {
    const inside = (corner: number): number => Math.min(1 - size, Math.max(0, corner));
    const window = { u: inside(u), v: inside(v), size };
    const changed = JSON.stringify(window) !== JSON.stringify(this.#view.pointing.window);
    if (changed) this.#view.point({ window });
    document.documentElement.toggleAttribute("data-zoomed", size < 1);
    return changed;
  }

  #move(left: number, bottom: number, side: number): void {
    if (!this.#show(left, bottom, side)) return;
    this.#saving ||= setTimeout(() => {
      const { u, v, size } = this.#view.pointing.window;
      const numbers = [(1 / size).toPrecision(3), (u + size / 2).toFixed(4), (v + size / 2).toFixed(4)].map(Number);
      this.#session.edit({ zoom: numbers[0] === 1 ? "" : numbers.join() });
      this.#saving = 0;
    }, 120);
  }

  #wireWheelAndKeys(): void {
    const stage = byId("stage");
    const onWheel = (event: WheelEvent): void => {
      const map = mapOf(event);
      const place = map && this.#view.locate(map, event);
      // A trackpad's pinch comes with Ctrl. A plain wheel is for scrolling, wherever there may be anything to scroll.
      const scrolls = window !== parent || [byId("sheet"), document.documentElement].some((e) => e.scrollHeight > e.clientHeight + 1);
      if (!place || (scrolls && !event.ctrlKey && !event.metaKey)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 4 : 1);
      this.by(zoomStep ** Math.min(1, Math.max(-1, -pixels / 150)), place);
    };
    stage.addEventListener("wheel", onWheel, { passive: false });
    stage.addEventListener("keydown", (event) => {
      if (!mapOf(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const [right, up] = pans[event.key] ?? [];
      const about = this.#view.cursor ?? middle;
      if (event.key === "+" || event.key === "=") this.by(zoomStep, about);
      else if (event.key === "-") this.by(1 / zoomStep, about);
      else if (event.key === "0") this.reset();
      else if (right !== undefined && up !== undefined) this.#pan(right / 5, up / 5);
      else return;
      event.preventDefault();
    });
  }

  /** One pointer drags the map, and two pinch it. */
  #wirePointers(): void {
    const stage = byId("stage");
    const down = new Map<number, PointerEvent>();
    let dragged = false;
    stage.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) {
        down.clear();
        dragged = false;
      }
      if (mapOf(event) && event.button === 0) down.set(event.pointerId, event);
    });
    stage.addEventListener("pointermove", (event) => {
      const [map, before] = [mapOf(event), down.get(event.pointerId)];
      if (!map || !before || event.buttons === 0) return;
      const other = [...down.values()].find(({ pointerId }) => pointerId !== event.pointerId);
      const apart = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (!other && !dragged && (this.#view.pointing.window.size === 1 || apart(before, event) < slack)) return;
      dragged = true;
      map.setPointerCapture(event.pointerId);
      down.set(event.pointerId, event);
      const [from, to] = [this.#view.placeOf(map, before), this.#view.placeOf(map, event)];
      const share = other ? 0.5 : 1;
      this.#pan(share * (from.u - to.u), share * (from.v - to.v));
      if (!other) return;
      const { u, v } = this.#view.placeOf(map, other);
      this.by(Math.max(apart(event, other), 1) / Math.max(apart(before, other), 1), { u: (u + to.u) / 2, v: (v + to.v) / 2 });
    });
    for (const end of ["pointerup", "pointercancel"] as const) addEventListener(end, ({ pointerId }) => down.delete(pointerId));
    stage.addEventListener("click", (event) => dragged && mapOf(event) && event.stopPropagation(), { capture: true });
  }
}
