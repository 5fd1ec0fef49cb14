// Keeps the keyboard's place when the control that has it is removed, hidden or disabled.

function usable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(":disabled, [hidden], [hidden] *");
}

export function keepFocus(): void {
  let held: HTMLElement | undefined;
  /** Those that may take over, the nearest first. A phone would open a menu or a keyboard for any other. */
  let successors: HTMLElement[] = [];
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const all = [...document.querySelectorAll<HTMLElement>("button, [tabindex='0']")];
    const after = all.filter((other) => target.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
    held = target;
    successors = [...after, ...all.slice(0, all.length - after.length).reverse()];
  });
  // A click on bare ground gives the place up.
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Node && held?.contains(target))) held = undefined;
  });
  new MutationObserver(() => {
    if (!held || usable(held)) return;
    const lost = document.hasFocus() && (document.activeElement === document.body || document.activeElement === held);
    held = undefined;
    if (!lost) return;
    for (const successor of successors.filter(usable)) {
      successor.focus({ preventScroll: true });
      if (document.activeElement === successor) return;
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}
