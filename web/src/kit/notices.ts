import { byId, closeButton, el } from "./dom";

const shown = new Map<string, HTMLElement>();

/** These are about the page itself. Every other notice is about the experiment on screen, and goes with it. */
const lasting = ["fatal", "view"];

/** Shows a message above the pictures, in place of the last on its topic. */
export function notify(topic: string, tone: "error" | "info", ...content: (Node | string)[]): void {
  dismiss(topic);
  const notice = el(
    "div",
    { class: tone === "error" ? "notice error" : "notice", role: tone === "error" ? "alert" : "status" },
    el("p", {}, ...content),
    closeButton("Dismiss", () => dismiss(topic)),
  );
  shown.set(topic, notice);
  byId("notices").append(notice);
}

export function dismiss(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function dismissOutdated(): void {
  for (const topic of shown.keys()) if (!lasting.includes(topic)) dismiss(topic);
}

let reject: (error: Error) => void;

/** Rejects once the page cannot go on. */
export const failure = new Promise<never>((_, no) => {
  reject = no;
});
failure.catch(() => {});

/** Says that the page cannot go on. */
export function fail(message: string): void {
  reject(new Error(message));
  document.documentElement.dataset.state = "error";
  byId("loading").hidden = true;
  notify("fatal", "error", message);
}
