// Keeps <html data-state>, the loading line and the cards' figures true.

import { deaths } from "../engine/client";
import { unstarted } from "../engine/runner";
import type { Session } from "../engine/session";
import { giveUp } from "../host/obstacle";
import { byId, figure, setText } from "../kit/dom";
import { notify } from "../kit/notices";
import { coalesced, sleep } from "../kit/signal";
import type { Status } from "../protocol/generated";
import type { Frames } from "../stage/frames";
import type { Page } from "../stage/page";
import type { View } from "../stage/view";
import type { Embed } from "./embed";
import type { RuleLists } from "./rules";
import { Scores } from "./scores";
import type { Studies } from "./studies";

interface Parts {
  page: Page;
  session: Session;
  view: View;
  frames: Frames;
  studies: Studies;
  rules: RuleLists;
  embed: Embed;
}

export function watchState({ page, session, view, frames, studies, rules, embed }: Parts): void {
  const { clock } = session;
  const scores = new Scores(session);
  const { dataset } = document.documentElement;

  const current = (): string => {
    if (dataset.state === "error") return "error";
    if (!session.form || clock.standInUntil) return "loading";
    const atEnd = clock.goal >= clock.total;
    // "paused" and "done" promise that the picture is there; only a pause is told at once.
    const settling = session.busy || clock.replaying || (atEnd && (!clock.arrived || studies.doing !== ""));
    if (clock.suspended && (clock.playing || settling)) return "paused";
    if (clock.playing) return "running";
    if (dataset.state === "loading" && (settling || !(frames.current && scores.current && rules.current))) return "loading";
    if (settling || (atEnd && dataset.state !== "done" && !(frames.current && scores.current && rules.current))) return "running";
    return atEnd ? "done" : "paused";
  };

  const showFigures = (): void => {
    if (clock.standInUntil) return;
    page.compare((session.form?.lanes ?? []).map(({ id }) => clock.runners.get(id)?.status ?? { mae: null }));
    for (const [lane, runner] of clock.runners) page.lanes.get(lane)?.report(runner.status, scores.of(runner));
    const each = (measure: (status: Status) => string): string =>
      (session.form?.lanes ?? []).map(({ id, name }) => `${name} ${measure(clock.runners.get(id)?.status ?? unstarted)}`).join(", ");
    for (const slot of byId("curves").querySelectorAll<HTMLElement>(".slot")) {
      const { kind, title } = slot.dataset;
      let now = `Error now: ${each(({ mae }) => figure(mae, 2))}`;
      if (kind === "fields") now = `Fields now: ${each(({ fields }) => String(fields))}`;
      if (kind === "return") now = `Return now: ${each((status) => figure(status.return))}`;
      slot.ariaLabel = `${title}. ${now}. Export gives every value as CSV.`;
    }
  };
  const showFiguresSoon = coalesced(async () => {
    showFigures();
    await sleep(200);
  });

  const update = (): void => {
    const state = current();
    if (state !== dataset.state) {
      showFigures();
      dataset.state = state;
    }
    showFiguresSoon();
    byId("loading").hidden = state === "error" || (session.form !== undefined && view.state !== "loading" && !clock.standInUntil);
    if (clock.standInUntil) setText(byId("awaited"), "A recording. The live run is loading…");
    else setText(byId("awaited"), session.form ? "Loading the pictures…" : "Loading the learners…");
    embed.tell(state, () => studies.report());
  };
  for (const signal of [session.changed, clock.changed, view.changed, frames.changed, scores.changed, rules.changed, studies.changed])
    signal.on(update);

  deaths.on(({ cause, final }) => {
    if (!final)
      return notify(
        "worker",
        "info",
        `A background worker stopped (${cause}). It has been replaced, and its run replayed to the same sample.`,
      );
    void giveUp(
      cause.startsWith("Could not")
        ? cause
        : `The learners' worker keeps stopping (${cause}). Reload to try again, or to get a newer Fieldlab; the address holds your experiment.`,
    );
    clock.pause();
  });
}
