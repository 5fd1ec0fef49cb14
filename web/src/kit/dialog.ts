import { closeButton, el } from "./dom";

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    // Its close event comes only with the next frame, and until then it would be taken for the open one.
    dialog.remove();
  }
}

/** Opens a modal dialog, which removes itself when it is closed. */
export function openDialog(title: string, ...content: Node[]): HTMLDialogElement {
  closeDialogs();
  const dialog = el("dialog", { "aria-label": title });
  dialog.append(
    el(
      "div",
      { class: "head" },
      el("h2", {}, title),
      closeButton("Close", () => dialog.close()),
    ),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function tickBox(label: string, checked: boolean, value = ""): { element: HTMLElement; input: HTMLInputElement } {
  const input = el("input", { type: "checkbox", checked, value });
  return { element: el("label", { class: "tick" }, input, label), input };
}

export function save(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
