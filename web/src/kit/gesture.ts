// Tells a finger that drags a control from one that scrolls the page.

/** Whether a pointer that went down at `start` is dragging. A finger is, once it has clearly gone sideways. */
export function isDrag(start: PointerEvent, now: PointerEvent): boolean {
  if (start.pointerType !== "touch") return true;
  const [across, down] = [Math.abs(now.clientX - start.clientX), Math.abs(now.clientY - start.clientY)];
  const scrolls = start.target instanceof Element && getComputedStyle(start.target).touchAction !== "none";
  return !scrolls || across > Math.max(8, down);
}

/** Calls `moved` for each input of a slider, but not for a swipe that only begins on it. */
export function onSlide(slider: HTMLInputElement, moved: () => void): void {
  /** A touch that is not yet known to be a drag or a tap. */
  let touch: { start: PointerEvent; value: string } | undefined;
  const accept = (): void => {
    const changed = touch && touch.value !== slider.value;
    touch = undefined;
    if (changed) moved();
  };
  slider.addEventListener("pointerdown", (start) => {
    touch = start.pointerType === "touch" ? { start, value: slider.value } : undefined;
  });
  slider.addEventListener("pointermove", (event) => touch && isDrag(touch.start, event) && accept());
  slider.addEventListener("pointerup", accept);
  // When the page scrolls the pointer is cancelled, but the touch goes on.
  for (const end of ["pointercancel", "touchend", "touchcancel"]) {
    slider.addEventListener(end, () => {
      if (touch) slider.value = touch.value;
      if (end !== "pointercancel") touch = undefined;
    });
  }
  slider.addEventListener("input", () => touch || moved());
}

/** The way that an arrow key moves a slider: 1 or −1. It is 0 for other keys, and for one that a deck has taken. */
export function directionOf({ key, defaultPrevented }: KeyboardEvent): number {
  return defaultPrevented ? 0 : ({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[key] ?? 0);
}
