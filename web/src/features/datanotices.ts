// What the page says of its data and its model: the file it waits for, the model it goes on from, and warnings.

import { warningOf } from "../controls/warning";
import { ignoreGone } from "../engine/client";
import type { Session } from "../engine/session";
import { button, byId, count, el } from "../kit/dom";
import { dismiss, notify } from "../kit/notices";
import { without } from "../protocol/form";
import type { Form } from "../protocol/generated";
import { openPredict } from "./predict";

export function wireDataNotices(session: Session, pickFile: () => void): void {
  const dismissed = new Set<string>();
  let warnings = 0;
  session.opened.on(({ form }) => {
    showWaiting(session, form, pickFile);

    dismiss("model");
    if (session.model && !form.wanted) showModel(session, form);

    while (warnings > 0) dismiss(`warning ${warnings--}`);
    // An embed's author has seen them, and its audience can do nothing about them.
    for (const warning of form.values.embed === "1" ? [] : (form.table?.warnings ?? [])) {
      if (dismissed.has(warning.text)) continue;
      notify(`warning ${++warnings}`, "info", ...warningOf(warning, (changes) => session.edit(changes)));
      byId("notices")
        .querySelector(".notice:last-child .close")
        ?.addEventListener("click", () => dismissed.add(warning.text));
    }
  });
}

function showWaiting(session: Session, { link, wanted, wantsTest, wantsModel }: Form, pickFile: () => void): void {
  const { model, linkWorker } = session;
  document.documentElement.toggleAttribute("data-waiting", wanted !== "");
  byId("transport").inert = byId<HTMLButtonElement>("export").disabled = wanted !== "";
  dismiss("waiting");
  if (!wanted) return;
  const need = wantsModel
    ? `goes on from the model ${wanted}, which a link does not carry`
    : wantsTest
      ? `is tested on ${wanted}, which a link does not carry`
      : `learns from ${wanted}, which is too large to travel in a link`;
  notify(
    "waiting",
    "info",
    `${model ? `The model ${model.name}` : "This experiment"} ${need}.`,
    el("br"),
    button(`Choose ${wanted}…`, pickFile, { class: "primary" }),
    " or drop it here. ",
    wantsModel ? startAfresh(session, link) : "",
    ...(model ? [el("br"), "It can predict without the file: ", button("Predict…", () => void openPredict(linkWorker, model.bytes))] : []),
  );
}

function startAfresh(session: Session, link: string): HTMLElement {
  return button("Start afresh", () => session.open(without(link, "at", "resume"), "afresh"));
}

function showModel(session: Session, form: Form): void {
  const { clock, model } = session;
  notify(
    "model",
    "info",
    el("b", {}, `The model ${model?.name} is loaded`),
    `, as it was after ${count(clock.first)} samples. ${model?.cautions.join(" ")} `,
    model?.frozen
      ? "It was saved for predicting only, and cannot learn."
      : button("Train it on", () => void trainOn(session).catch(ignoreGone)),
    " ",
    startAfresh(session, form.link),
  );
}

/** Plays to the end, or from there for as long again. Some learners gain nothing from rows that they have seen, and that is said. */
async function trainOn(session: Session): Promise<void> {
  const { clock, model } = session;
  if (clock.goal < clock.total) return clock.play();
  const standing = async (): Promise<string> => {
    await session.changed.until(() => !session.busy);
    await clock.changed.until(() => !clock.moving && clock.arrived);
    const [runner] = clock.runners.values();
    const result = (await runner?.worker.call("outcome", {}))?.value.result;
    return JSON.stringify([result?.testMAE, result?.fields, result?.volume]);
  };
  const before = await standing();
  session.edit({ samples: String(2 * clock.total) });
  if ((await standing()) === before && session.model === model && session.form?.table && clock.goal >= clock.total)
    notify(
      "trained",
      "info",
      "That changed nothing: the model had already learned all that it can from these rows. Drop other data here to train it on.",
    );
}
