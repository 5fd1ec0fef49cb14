// The Export dialog: pictures, numbers, models and the offline file.

import type { Session } from "../engine/session";
import { carried } from "../host/onefile";
import type { Bytes } from "../kit/bytes";
import { openDialog, save } from "../kit/dialog";
import { button, el, messageOf, setText } from "../kit/dom";
import { bodyOf } from "../protocol/form";
import type { Form } from "../protocol/generated";
import type { View } from "../stage/view";
import { pickFile } from "./data";
import { offlineCopy } from "./offline";
import { filmEpisode, filmRun, type Subject, still, subjects } from "./pictures";
import { openPredict } from "./predict";
import { openAt } from "./share";
import type { Studies } from "./studies";

type Task = (cancel: AbortSignal, progress: (share: number) => void) => Promise<[name: string, content: BlobPart, type: string]>;

export function openExport(session: Session, view: View, studies: Studies, form: Form): void {
  const { clock, linkWorker } = session;
  let running = new AbortController();
  const bar = el("progress", { "aria-label": "Export" });
  const said = el("p", { role: "status" });
  const caution = el("p", { class: "help", role: "status" });
  const busy = el(
    "div",
    { class: "buttons", hidden: true },
    bar,
    button("Cancel", () => running.abort()),
  );
  const choices = el("fieldset", { class: "exports" });

  const offer = (label: string, task: Task): HTMLButtonElement =>
    button(label, async () => {
      running = new AbortController();
      const cancel = running.signal;
      const cancelled = new Promise<never>((_, reject) => cancel.addEventListener("abort", reject));
      bar.removeAttribute("value");
      [choices.disabled, busy.hidden, said.textContent, caution.textContent] = [true, false, "", ""];
      try {
        const [name, content, type] = await Promise.race([cancelled, task(cancel, (share) => bar.setAttribute("value", String(share)))]);
        save(name, content, type);
        setText(said, `Saved ${name}.`);
      } catch (error) {
        setText(said, cancel.aborted ? "Cancelled." : `Nothing was saved: ${messageOf(error)}.`);
      }
      [choices.disabled, busy.hidden] = [false, true];
    });
  const section = (title: string, help: string, ...buttons: HTMLElement[]): HTMLElement =>
    el("section", {}, el("h3", {}, title), el("div", { class: "buttons" }, ...buttons), el("p", { class: "help" }, help));

  const panels = subjects(form);
  const panel = el(
    "select",
    { "aria-label": "Panel" },
    el("option", {}, "All panels"),
    ...panels.map(({ title }) => el("option", {}, title)),
  );
  const chosen = (): Subject[] => (panel.selectedIndex === 0 ? panels : panels.slice(panel.selectedIndex - 1, panel.selectedIndex));
  const lane = el("select", { "aria-label": "Lane" }, ...form.lanes.map(({ id, name }) => el("option", { value: id }, name)));
  const ofLane = async (call: "population" | "save", request = {}): Promise<Bytes> => {
    await clock.changed.until(() => clock.playing || clock.arrived);
    const runner = clock.runners.get(lane.value);
    if (!runner) throw new Error("the lane is gone");
    const { value, bytes } = await runner.worker.call(call, request);
    if ("caution" in value) setText(caution, value.caution);
    return bytes;
  };
  const predict = async (): Promise<void> => openPredict(linkWorker, await ofLane("save", { predictOnly: true }));
  const table = (name: "curves" | "results"): Task => {
    return async () => [
      `fieldlab-${name}.csv`,
      (await linkWorker.call("csv", { name, outcomes: await studies.outcomes() })).bytes,
      "text/csv",
    ];
  };

  const gif =
    (film: typeof filmRun): Task =>
    async (cancel, progress) => ["fieldlab.gif", await film({ session, view, form, chosen: chosen(), cancel, progress }), "image/gif"];

  const opening = openAt(form, clock.sample);
  const pictures = section(
    "Pictures",
    "The PNG shows this sample, at twice the resolution. The GIF plays the whole run, for slide programs that take no live page.",
    panel,
    offer("PNG", async (cancel) => ["fieldlab.png", await still(session, view, form, chosen(), cancel), "image/png"]),
    offer("Animated GIF", gif(filmRun)),
    ...(bodyOf(form) === "world" ? [offer("GIF of an episode", gif(filmEpisode))] : []),
  );
  pictures.hidden = !view.wanted;
  choices.append(
    pictures,
    section(
      "Numbers",
      "Every lane and seed, up to this sample.",
      offer("Curves (CSV)", table("curves")),
      offer("Results (CSV)", table("results")),
    ),
    section(
      "One learner",
      "A saved model predicts and trains on here, at the command line, or in a program of your own. A whole one may hold your rows; one for predicting only does not.",
      lane,
      offer("Population (CSV)", async () => [`fieldlab-population-${lane.value}.csv`, await ofLane("population"), "text/csv"]),
      offer("Save model", async () => [`fieldlab-model-${lane.value}.json`, await ofLane("save"), "application/json"]),
      offer("Save for predicting only", async () => [
        `fieldlab-predictor-${lane.value}.json`,
        await ofLane("save", { predictOnly: true }),
        "application/json",
      ]),
      button("Predict…", () => predict().catch((error) => setText(said, `It cannot predict: ${messageOf(error)}.`))),
      button("Load a model…", () => pickFile(session, ".json,application/json")),
    ),
    section(
      "No network?",
      "One file of about 6 MB that holds Fieldlab, its lessons and this experiment, and opens by a double click.",
      offer("Download for offline use", async (cancel, progress) => [
        "fieldlab.html",
        await offlineCopy(session, opening.link(), form.chain, cancel, progress),
        "text/html",
      ]),
      opening.element,
    ),
  );
  const licences = carried("notices")
    ? URL.createObjectURL(new Blob([carried("notices") ?? ""], { type: "text/plain;charset=utf-8" }))
    : "NOTICES.txt";
  const dialog = openDialog(
    "Export",
    choices,
    busy,
    said,
    caution,
    el("a", { href: licences, target: "_blank", class: "help" }, "Licences of what Fieldlab bundles"),
  );
  dialog.addEventListener("close", () => running.abort());
}
