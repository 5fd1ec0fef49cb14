// Holding an arm's goal or a world's body, by pointer or by keys.

import type { Session } from "../engine/session";
import { byId } from "../kit/dom";
import type { Motion } from "../stage/motion";
import type { Spot } from "../stage/scene";
import type { View } from "../stage/view";
import { nudged } from "./pointer";

export function wireHandle(session: Session, view: View, motion: Motion): void {
  const stage = byId("stage");
  const slotOf = ({ target }: Event): HTMLElement | undefined =>
    target instanceof HTMLElement && target.matches(".slot.body") ? target : undefined;
  let held: Spot | null = null;
  const hold = (spot: Spot | null): void => {
    held = spot;
    motion.grab(spot);
  };
  /** Lets go, unless it has been taken again. An arm's goal first goes into the link. */
  const release = async (): Promise<void> => {
    const spot = held;
    const aim = spot && (await motion.handle())?.aim;
    if (aim) session.edit({ aim });
    await session.changed.until(() => !session.busy);
    if (spot && held === spot) hold(null);
  };

  const follow = (event: PointerEvent): void => {
    const slot = slotOf(event);
    if (slot && event.type === "pointerdown" && event.button === 0) slot.setPointerCapture(event.pointerId);
    const spot = slot?.hasPointerCapture(event.pointerId) && view.locate(slot, event);
    if (spot) hold(spot);
  };
  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", (event) => slotOf(event) && release());
  // The browser has taken the fingers for a pinch.
  stage.addEventListener("pointercancel", (event) => slotOf(event) && hold(null));

  let resting = 0;
  stage.addEventListener("keydown", async (event) => {
    if (!slotOf(event) || !event.key.startsWith("Arrow") || event.defaultPrevented) return;
    event.preventDefault();
    const [u = 0.5, v = 0.5] = held ? [] : ((await motion.handle())?.handle ?? []);
    hold(nudged(held ?? { u, v }, event));
    clearTimeout(resting);
    resting = setTimeout(release, 300);
  });
}

/** Puts a body's bar in the target's card, which has room for it, or without that card above the pictures. */
export function placeBar(bar: HTMLElement): void {
  const card = byId("stage").querySelector(".card.target:not([hidden]) .middle");
  if (card && bar.parentElement !== card) card.append(bar);
  else if (!card && bar.parentElement !== byId("sheet")) byId("stage").before(bar);
}
