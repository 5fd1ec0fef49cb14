// Marks the box whose text was refused, and says why beside it.

import { el, reveal } from "../kit/dom";
import { notify } from "../kit/notices";
import type { Refusal } from "../protocol/generated";

export function clearRefusal(): void {
  document.getElementById("reason")?.remove();
  for (const box of document.querySelectorAll("[aria-errormessage=reason]")) {
    box.removeAttribute("aria-invalid");
    box.removeAttribute("aria-errormessage");
  }
}

/** Call it once the controls show the form again. A change that came from no box gets a notice. */
export function showRefusal({ key, value, reason, message }: Refusal): void {
  const boxes = [...document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("input[type=text], textarea")];
  const box = boxes.find(({ name, offsetParent }) => name === key && offsetParent);
  if (!box) {
    notify("edit", "error", `Not changed. ${message}`);
    return;
  }
  // A box may hold only the end of its setting's text.
  box.value = value.slice(box.dataset.prefix?.length);
  box.style.setProperty("--digits", String(Math.min(box.value.length, 12)));
  box.setAttribute("aria-invalid", "true");
  box.setAttribute("aria-errormessage", "reason");
  const label = box.labels?.[0]?.textContent ?? box.ariaLabel;
  const line = el("p", { id: "reason", class: "reason", role: "alert" }, `${label} not changed: ${reason}.`);
  // The transport has no room beside its boxes, and gets a line beneath them all.
  const transport = box.closest("#transport");
  if (transport) transport.append(line);
  else (box.closest(".amount") ?? box).after(line);
  reveal(line);
}
