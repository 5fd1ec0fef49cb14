// The box that is shown while the programs arrive: what is being opened, and how much has come.

import type { Session } from "../engine/session";
import { downloads } from "../host/assets";
import { pairsOf } from "../host/opening";
import { byId, el, setText } from "../kit/dom";

export function wireLoading(session: Session): void {
  const { dataset } = document.documentElement;
  const announce = (link: string): void => {
    if (session.form) return;
    dataset.unread = "1";
    byId("coming").replaceChildren(...describe(link));
  };
  if (dataset.unread) announce(location.search + location.hash);
  session.asked.on(announce);
  session.opened.on(() => {
    delete dataset.unread;
    byId("coming").replaceChildren();
  });

  const show = (): void => {
    const { arrived, expected } = downloads;
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    if (arrived > 0)
      byId("loading")
        .querySelector("progress")
        ?.setAttribute("value", (arrived / expected).toFixed(2));
    setText(byId("arrived"), arrived < expected ? `${megabytes(arrived)} of ${megabytes(expected)} MB` : "Starting");
  };
  downloads.changed.on(show);
  show();
}

/** Keys that say nothing of the experiment to a reader. */
const unspoken = /^(lesson|title|text|chain|panels|controls|embed|theme|type|play|.*data|.*fingerprint)$/;
const mostSettings = 10;

/** A link's title and its settings, in the words of the page's controls where the first form has them. */
function describe(link: string): HTMLElement[] {
  const own = pairsOf(link);
  const lesson = LESSONS[own.get("lesson") ?? ""];
  // A link that names no problem of its own has its lesson's.
  const pairs = ["fn", "formula", "file"].some((key) => own.has(key)) ? own : new Map([...pairsOf(lesson?.link ?? ""), ...own]);
  const settings = [...pairs]
    .filter(([key]) => !unspoken.test(key))
    .map(([key, value]) => {
      const lane = /^[a-d]$/.test(key);
      const control = lane ? FIRST_FORM.lanes[0]?.learner : FIRST_FORM.controls.find((known) => known.key === key);
      const chosen = control?.options?.find((option) => option.value === value)?.label ?? value;
      return el("li", {}, `${lane ? `Lane ${key}` : (control?.label ?? key)}: `, el("b", {}, chosen));
    });
  const more = settings.length > mostSettings ? [el("li", {}, `and ${settings.length - mostSettings} more`)] : [];
  const title = own.get("title") ?? lesson?.title;
  return [...(title ? [el("h2", { dir: "auto" }, title)] : []), el("ul", {}, ...settings.slice(0, mostSettings), ...more)];
}
