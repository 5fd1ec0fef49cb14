// What the page says of its data and its model: the file it waits for, the model it goes on from, and warnings.

import { warningOf } from "../controls/warning";
import type { Session } from "../engine/session";
import { button, byId, count, el } from "../kit/dom";
import { dismiss, notify } from "../kit/notices";
import type { Form } from "../protocol/generated";
import { openPredict } from "./predict";

export function wireDataNotices(session: Session, pickFile: () => void): void {
  const dismissed = new Set<string>();
  let [warnings, lastModel] = [0, ""];
  session.opened.on(({ form }) => {
    showWaiting(session, form, pickFile);

    dismiss("model");
    if (session.model && !form.wanted) showModel(session, form);
    else if (lastModel && !session.model)
      notify("model", "info", `The experiment has changed, so it is learned afresh rather than from the model ${lastModel}.`);
    lastModel = session.model?.name ?? "";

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

function showWaiting({ model, linkWorker }: Session, { wanted, wantsTest }: Form, pickFile: () => void): void {
  document.documentElement.toggleAttribute("data-waiting", wanted !== "");
  byId("transport").inert = byId<HTMLButtonElement>("export").disabled = wanted !== "";
  dismiss("waiting");
  if (!wanted) return;
  const need = wantsTest
    ? `is tested on ${wanted}, which a link does not carry`
    : `learns from ${wanted}, which is too large to travel in a link`;
  notify(
    "waiting",
    "info",
    `${model ? `The model ${model.name}` : "This experiment"} ${need}.`,
    el("br"),
    button(`Choose ${wanted}…`, pickFile, { class: "primary" }),
    " or drop it here.",
    ...(model ? [el("br"), "It can predict without the file: ", button("Predict…", () => void openPredict(linkWorker, model.bytes))] : []),
  );
}

function showModel(session: Session, form: Form): void {
  const { clock, model } = session;
  const trainOn = (): void => {
    if (clock.goal < clock.total) clock.play();
    else session.edit({ samples: String(2 * clock.total) });
  };
  notify(
    "model",
    "info",
    el("b", {}, `The model ${model?.name} is loaded`),
    `, as it was after ${count(clock.first)} samples. ${model?.cautions.join(" ")} `,
    button("Train it on", trainOn),
    " ",
    button("Start afresh", () => session.open(form.link.replace(/&at=\d+/, ""), "afresh")),
  );
}
