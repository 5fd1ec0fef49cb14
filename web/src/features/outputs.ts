// With several outputs: the tables of each one's errors, and of an arm's reach. They are measured when the run stands still.

import { ignoreGone } from "../engine/client";
import type { Session } from "../engine/session";
import { byId, count, el, setText, table } from "../kit/dom";
import { coalesced } from "../kit/signal";
import { laneLabel } from "./results";
import type { Studies } from "./studies";

export function wireOutputs(session: Session, studies: Studies): void {
  const { clock } = session;
  const summary = el("summary");
  const tables = el("div", { id: "output-tables", tabindex: 0, role: "group", "aria-label": "Results for each output" });
  const section = el("details", { id: "outputs", hidden: true }, summary, tables);
  byId("results").after(section);
  let shown = "";
  const subject = (): string => {
    const still = section.open && !section.hidden && !session.busy && !clock.moving && clock.arrived && clock.goal > 0;
    return still ? `${session.form?.lanes.map((lane) => lane.identity)} ${session.form?.values.runs} ${clock.goal}` : "";
  };

  const measure = coalesced(async () => {
    const [form, now] = [session.form, subject()];
    if (!form || !now || now === shown) return;
    const results = (await studies.outcomes().catch(ignoreGone))?.map(({ result }) => result);
    const reply = results && (await session.linkWorker.call("details", { link: form.link, results }).catch(ignoreGone));
    if (!reply || subject() !== now) return;
    shown = now;
    const asked = document.activeElement === summary;
    tables.replaceChildren(
      el("p", {}, `After ${count(clock.goal)} samples:`),
      ...reply.value.tables.map(([headings = [], ...rows]) =>
        table([headings, ...rows.map(([lane = "", ...cells]) => [laneLabel(form, lane), ...cells])]),
      ),
    );
    if (asked) section.scrollIntoView({ block: "nearest" });
  });
  const waiting = el("p", {}, "These are measured when the run stands still.");
  const follow = (): void => {
    if (section.hidden || (shown && shown === subject())) return;
    shown = "";
    if (!waiting.isConnected) tables.replaceChildren(waiting);
    measure();
  };

  session.opened.on(({ form, previous }) => {
    const { outputs, arm } = form.problem;
    section.hidden = outputs < 2 || form.values.embed === "1";
    // The arm needs the room more.
    if (arm !== previous?.problem.arm) section.open = !arm;
    setText(summary, arm ? "How well it reaches, and each output’s errors" : "Each output’s errors");
  });
  section.addEventListener("toggle", follow);
  for (const signal of [clock.changed, session.changed]) signal.on(follow);
}
