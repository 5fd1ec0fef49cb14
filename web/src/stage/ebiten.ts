// Confines Ebiten 2.10 to one element of the page. Left alone it takes over the body,
// swallows input, reloads on a lost context and never rests. Every workaround
// for that is here, and e2e/ holds each.

import "../../wasm_exec.js";

export interface Engine {
  canvas: HTMLCanvasElement;
  /** Draws another frame. Until this is called again, the engine rests. */
  wake(): void;
  stop(): void;
}

/** Runs the view's program, with its canvas in `stage`. The size is in device pixels. */
export async function runEbiten(
  module: WebAssembly.Module,
  stage: HTMLElement,
  size: () => [number, number],
  lost: () => void,
): Promise<Engine> {
  const { body, documentElement } = document;
  // Ebiten sizes its canvas from the body.
  Object.defineProperties(body, {
    clientWidth: { configurable: true, get: () => size()[0] },
    clientHeight: { configurable: true, get: () => size()[1] },
  });
  // It polls for gamepads, and panics where a frame's policy denies them.
  Object.defineProperty(navigator, "getGamepads", { configurable: true, value: () => [] });

  let parked: FrameRequestCallback | undefined;
  let wanted = false;
  let resized: (() => void) | undefined;
  const run = (): void => {
    const frame = parked;
    if (!frame || !wanted) return;
    parked = undefined;
    requestAnimationFrame((time) => {
      wanted = waiting = false;
      const [width, height] = size();
      if (canvas && (canvas.width !== width || canvas.height !== height)) resized?.();
      frame(time);
    });
  };
  // Ebiten also wakes ten times a second to look after audio. That is stopped when it has long been
  // waiting for a frame, as it does at rest and out of sight. Go sets its timers again at the next.
  let waiting = false;
  let resting = 0;
  const stopTimers = (): void => {
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
  };

  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const { requestAnimationFrame, addEventListener, ResizeObserver } = window;
  const viewports = new Set(document.querySelectorAll("meta[name=viewport]"));
  // Ebiten takes these as it starts, so they can be put back at once. Resizing
  // is left to run(), which also knows of a changed pixel ratio.
  Object.assign(window, {
    requestAnimationFrame(frame: FrameRequestCallback): number {
      parked = frame;
      waiting = true;
      clearTimeout(resting);
      resting = setTimeout(() => waiting && stopTimers(), 500);
      queueMicrotask(run);
      return 0;
    },
    addEventListener(type: string, listener: () => void): void {
      if (type === "resize") resized = listener;
    },
    ResizeObserver: undefined,
  });
  // Its listeners on the document would keep a stopped engine's memory alive.
  document.addEventListener = () => {};
  let canvas: HTMLCanvasElement | null = null;
  try {
    // The program ends only if it has failed.
    void go.run(instance).then(() => setTimeout(lost));
  } finally {
    Object.assign(window, { requestAnimationFrame, addEventListener, ResizeObserver });
    Reflect.deleteProperty(document, "addEventListener");
  }

  canvas = body.querySelector<HTMLCanvasElement>(":scope > canvas");
  for (const element of [documentElement, body, canvas]) element?.removeAttribute("style");
  for (const meta of document.querySelectorAll("meta[name=viewport]")) if (!viewports.has(meta)) meta.remove();
  if (!canvas) throw new Error("Ebiten made no canvas");
  const own = canvas;
  own.removeAttribute("tabindex");
  own.setAttribute("aria-hidden", "true");
  stage.prepend(own);

  // Ebiten's own listener, on the canvas, would reload the page.
  const listening = new AbortController();
  const guard = (event: Event): void => {
    if (event.target !== own) return;
    event.stopPropagation();
    lost();
  };
  window.addEventListener("webglcontextlost", guard, { capture: true, signal: listening.signal });

  return {
    canvas: own,
    wake() {
      wanted = true;
      run();
    },
    stop() {
      listening.abort();
      go._resume = () => {};
      stopTimers();
      own.remove();
    },
  };
}
