// Joins the parts of the page. Data flows one way: link, session, workers, snapshots, view.

import { edits } from "./controls/controls";
import { clearRefusal, showRefusal } from "./controls/refusals";
import { Session } from "./engine/session";
import { wireArm } from "./features/arm";
import { acceptFiles, chooseColumns, openData, pickFile } from "./features/data";
import { wireDataNotices } from "./features/datanotices";
import { Drawer } from "./features/drawer";
import { Embed } from "./features/embed";
import { Enlargement } from "./features/enlarge";
import { openExport } from "./features/exports";
import { pairFormulaAndDomain } from "./features/formula";
import { wireHandle } from "./features/handle";
import { Inspector } from "./features/inspector";
import { Lessons } from "./features/lessons";
import { wireLoading } from "./features/loading";
import { wireOutputs } from "./features/outputs";
import { wirePointer } from "./features/pointer";
import { playRecording } from "./features/recording";
import { showResults } from "./features/results";
import { openRobots } from "./features/robots";
import { RuleLists } from "./features/rules";
import { openShare } from "./features/share";
import { SlowMotion } from "./features/slowmotion";
import { watchState } from "./features/state";
import { Studies } from "./features/studies";
import { wireTransport } from "./features/transport";
import { WorldBar } from "./features/world";
import { Zoom } from "./features/zoom";
import { compiled } from "./host/assets";
import { byId, el } from "./kit/dom";
import { keepFocus } from "./kit/focus";
import { dismiss, notify } from "./kit/notices";
import type { Form, Report } from "./protocol/generated";
import { columnsWanted, dataWanted } from "./stage/cards";
import { Frames } from "./stage/frames";
import type { Page } from "./stage/page";
import type { Recording } from "./stage/playback";
import { View } from "./stage/view";

export function start(page: Page, pictured: boolean, recording: Promise<unknown> | undefined): { result(): Promise<Report> } {
  const session = new Session();
  const view = new View();
  const drawer = new Drawer();
  const enlargement = new Enlargement(new Zoom(session, view));
  // While the learners' program is still arriving, the view and the workers get ready for the first form.
  const getReady = (): void => {
    if (session.form) return;
    view.show(FIRST_FORM);
    session.expectLanes(FIRST_FORM.lanes.length);
  };
  if (pictured) compiled("view").then(getReady, getReady);

  const showControls = (form: Form): void => {
    clearRefusal();
    page.show(form);
    enlargement.show(form);
    drawer.show(form);
  };
  session.refused.on((refusal) => {
    if (session.form) showControls(session.form);
    showRefusal(refusal);
  });
  session.opened.on(({ form }) => {
    document.documentElement.dataset.embed = form.values.embed;
    showControls(form);
    lessons.show(form);
    showResults(form, studies);
    view.show(form);
    tellFaults(form);
  });
  const frames = new Frames(session, view);
  const studies = new Studies(session, view);
  const lessons = new Lessons(session, studies);
  const inspector = new Inspector(session, view, page);
  studies.changed.on(() => session.form && showResults(session.form, studies));
  new SlowMotion(session, view, page, inspector);
  keepFocus();
  wireTransport(session);
  wireOutputs(session, studies);
  wireArm(session);
  new WorldBar(session, frames.motion);
  wireHandle(session, view, frames.motion);
  wirePointer(session, view, inspector);
  watchState({ page, session, view, frames, studies, rules: new RuleLists(session, view, page, inspector), embed: new Embed(session) });
  restOutOfSight((hidden) => {
    session.clock.suspend(hidden);
    view.suspend(hidden);
    studies.pool.suspend(hidden);
  });

  wireLoading(session);
  void recording?.then((json) => json && playRecording(json as Recording, page, session, view, frames));

  const paired = pairFormulaAndDomain(session);
  edits.on((changes) => session.edit(paired(changes)));
  wireDataNotices(session, () => pickFile(session));
  dataWanted.on(() => void openData(session));
  columnsWanted.on(() => chooseColumns(session));
  acceptFiles(session);
  byId("robots").onclick = () => openRobots(session);
  const live = (): Promise<void> => session.changed.until(() => session.form !== undefined);
  byId("share").onclick = () => live().then(() => session.form && openShare(session, session.form));
  byId("export").onclick = () => live().then(() => session.form && openExport(session, view, studies, session.form));
  return { result: () => studies.report() };
}

function tellFaults({ faults, remarks }: Form): void {
  dismiss("link");
  dismiss("remarks");
  if (remarks.length > 0) notify("remarks", "info", remarks.join(" "));
  if (faults.length > 0) {
    const most = 5;
    const lines = faults.slice(0, most).flatMap((fault) => [el("br"), fault]);
    notify(
      "link",
      "error",
      el("b", {}, "Part of this link is not valid, so defaults are used in its place."),
      ...lines,
      faults.length > most ? ` (and ${faults.length - most} more)` : "",
    );
  }
}

/** Tells when the tab is hidden or the pictures and their results are scrolled out of view, and when it is back. */
function restOutOfSight(tell: (hidden: boolean) => void): void {
  let inView = true;
  const look = (): void => tell(document.hidden || !inView);
  document.addEventListener("visibilitychange", look);
  new IntersectionObserver((entries) => {
    inView = entries.at(-1)?.isIntersecting ?? true;
    look();
  }).observe(byId("sheet"));
}
