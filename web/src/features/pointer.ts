// What pointers and keys do in the pictures: turn surfaces, inspect maps, read curves.

import { roundedFor } from "../controls/controls";
import type { Session } from "../engine/session";
import { byId } from "../kit/dom";
import { isDrag } from "../kit/gesture";
import type { Spot } from "../stage/scene";
import type { View } from "../stage/view";
import type { Inspector } from "./inspector";

const arrows: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Moves a place by an arrow key, and finely with Shift. */
export function nudged({ u, v }: Spot, { key, shiftKey }: KeyboardEvent): Spot {
  const [right = 0, up = 0] = arrows[key] ?? [];
  const step = shiftKey ? 0.005 : 0.025;
  return { u: clamp(u + step * right, 0, 1), v: clamp(v + step * up, 0, 1) };
}

function slotOf({ target }: Event): { slot: HTMLElement; role: "turn" | "inspect" | "read" } | undefined {
  if (!(target instanceof HTMLElement) || !target.matches(".slot:not(.body)")) return undefined;
  const kind = "flat" in target.dataset ? "map" : target.dataset.kind;
  return { slot: target, role: kind === "surface" || kind === "cube" ? "turn" : kind === "map" || kind === "line" ? "inspect" : "read" };
}

function lifts(event: PointerEvent | KeyboardEvent): boolean {
  return event.shiftKey && slotOf(event)?.slot.dataset.kind === "cube";
}

export function wirePointer(session: Session, view: View, inspector: Inspector): void {
  const stage = byId("stage");
  let saving = 0;
  const turn = (degrees: number, tilt: number): void => {
    view.point({ turn: ((view.pointing.turn + degrees + 540) % 360) - 180, tilt: clamp(view.pointing.tilt + tilt, 5, 90) });
    clearTimeout(saving);
    saving = setTimeout(() => session.edit({ turn: view.pointing.turn.toFixed(), tilt: view.pointing.tilt.toFixed() }), 400);
  };
  session.opened.on(({ form, fresh }) => fresh && view.point({ turn: Number(form.values.turn), tilt: Number(form.values.tilt) }));

  /** Moves the slice through a cube, by a share of its height. */
  const lift = (share: number): void => {
    const held = session.form?.controls.find(({ key }) => /^hold\d/.test(key));
    if (!held) return;
    const { key, min, max } = held;
    if (!session.busy) level = Number(held.value);
    level = clamp(level + share * (max - min), min, max);
    session.edit({ [key]: String(clamp(roundedFor(level, max - min), min, max)) });
  };
  let level = 0;

  let last: PointerEvent | undefined;
  let dragging = false;
  const drag = (slot: HTMLElement, event: PointerEvent): void => {
    if (event.type === "pointerdown") {
      slot.setPointerCapture(event.pointerId);
      [last, dragging] = [event, false];
    }
    if (!last || last === event || !slot.hasPointerCapture(event.pointerId)) return;
    dragging ||= isDrag(last, event);
    if (!dragging) return;
    if (lifts(event)) lift((2 * (last.clientY - event.clientY)) / Math.min(slot.offsetWidth, slot.offsetHeight));
    else turn(0.6 * (last.clientX - event.clientX), 0.4 * (event.clientY - last.clientY));
    last = event;
  };
  const follow = (event: PointerEvent): void => {
    const { slot, role } = slotOf(event) ?? {};
    if (!slot) return;
    if (role === "read") view.point({ readout: view.locate(slot, event) });
    else if (role === "inspect") inspector.hover(view.locate(slot, event));
    else drag(slot, event);
  };
  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("click", (event) => {
    const { slot, role } = slotOf(event) ?? {};
    if (slot && role === "inspect") inspector.pin(view.locate(slot, event), slot.dataset.lane);
  });
  const leave = (event: Event): void => {
    if (!slotOf(event)) return;
    inspector.hover(null);
    // A finger leaves when it is lifted, which is when its readout can first be seen.
    if (view.pointing.readout && (event as PointerEvent).pointerType !== "touch") view.point({ readout: null });
  };
  stage.addEventListener("pointerout", leave);
  stage.addEventListener("focusout", leave);

  stage.addEventListener("keydown", (event) => {
    const role = slotOf(event)?.role;
    const [right, up] = arrows[event.key] ?? [];
    if (event.key === "Escape") inspector.pin(null);
    if (!role || right === undefined || up === undefined || event.defaultPrevented) return;
    event.preventDefault();
    const moved = (from: Spot | null): Spot => (from ? nudged(from, event) : { u: 0.5, v: 0.5 });
    if (lifts(event)) lift(up / 20);
    else if (role === "turn") turn(-10 * right, 5 * up);
    else if (role === "inspect") inspector.pin(moved(view.cursor));
    else view.point({ readout: moved(view.pointing.readout) });
  });
}
