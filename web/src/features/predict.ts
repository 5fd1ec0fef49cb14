// The Predict dialog: a model's answers at typed inputs, and for a file of new rows.

import type { WorkerClient } from "../engine/client";
import type { Bytes } from "../kit/bytes";
import { openDialog, save, tickBox } from "../kit/dialog";
import { button, el, figure, messageOf, percent, setText, table } from "../kit/dom";
import { coalesced } from "../kit/signal";
import { contentOf } from "./data";

/** The worker keeps a copy of the model, so the answers stay put while a lane learns on. */
export async function openPredict(worker: WorkerClient, model: Bytes): Promise<void> {
  const { about, columns, inputs, classes } = (await worker.call("predictor", {}, model)).value;
  const boxes = columns.map(({ example, levels }) =>
    levels.length
      ? el("select", {}, ...levels.map((level) => el("option", { value: level }, level)))
      : el("input", { type: "text", value: example, spellcheck: "false", autocomplete: "off" }),
  );
  const typed = el(
    "div",
    { class: "predict-inputs" },
    ...boxes.map((box, i) => el("label", {}, el("span", {}, columns[i]?.name ?? ""), box)),
  );
  const answers = el("div", { class: "predict-answers", role: "status" });
  const slopes = el("div", { class: "grid", tabindex: 0 });

  const answer = coalesced(async () => {
    try {
      const { outputs } = (await worker.call("predictPoint", { cells: boxes.map((box) => box.value) })).value;
      answers.replaceChildren(
        ...outputs.map(({ name, prediction, confidence }) =>
          el(
            "p",
            {},
            `${name} = `,
            el("b", {}, classes[prediction] ?? figure(prediction, 5)),
            el(
              "span",
              { class: "help" },
              confidence === null ? " (a guess: it has learned nothing here)" : classes.length > 0 ? "" : ` ± ${figure(confidence, 2)}`,
            ),
          ),
        ),
      );
      const rows = outputs.map((output) => [output.name, ...output.slopes.map((slope) => figure(slope))]);
      const chances = classes.map((name, k) => [name, percent(outputs[0]?.probabilities[k])]);
      slopes.replaceChildren(table(classes.length > 0 ? [["Class", "Probability"], ...chances] : [["Slope along", ...inputs], ...rows]));
    } catch (error) {
      answers.replaceChildren(el("p", { class: "refusal" }, messageOf(error)));
      slopes.replaceChildren();
    }
  });
  typed.addEventListener("input", () => answer());

  const gradient = tickBox("With the slopes", false);
  gradient.element.hidden = classes.length > 0;
  const [said, notes] = [el("p", { role: "status" }), el("ul", { class: "help" })];
  const take = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    said.className = "";
    setText(said, `Reading ${file.name}…`);
    notes.replaceChildren();
    try {
      const { name, bytes } = await contentOf(file);
      const reply = await worker.call("predictRows", { name, gradient: gradient.input.checked }, bytes);
      const saved = `${name.replace(/\.\w+$/, "")}-predictions.csv`;
      save(saved, reply.bytes, "text/csv");
      setText(said, `Saved ${saved}.`);
      notes.replaceChildren(...reply.value.notes.map((note) => el("li", {}, note)));
    } catch (error) {
      said.className = "refusal";
      setText(said, `Nothing was saved: ${messageOf(error)}`);
    }
  };
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = () => {
    void take(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  };

  const dialog = openDialog(
    "Predict",
    el("p", { class: "help" }, about),
    el("section", {}, el("h3", {}, "At one point"), typed, answers, slopes),
    el(
      "section",
      { class: "predict-file" },
      el("h3", {}, "For a file of new rows"),
      el(
        "p",
        { class: "help" },
        `Its columns are found by the names above. You get each row's inputs, prediction and ${classes.length > 0 ? "probabilities" : "confidence"} as CSV.`,
      ),
      el(
        "div",
        { class: "buttons" },
        button("Choose a file of rows…", () => picker.click()),
        "or drop it here",
        gradient.element,
      ),
      picker,
      said,
      notes,
    ),
  );
  // Elsewhere a table that is dropped or pasted is learned from.
  const intercept = (event: DragEvent | ClipboardEvent): void => {
    if (!dialog.open) return;
    event.stopPropagation();
    const given = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
    const pasted = given?.getData("text") ?? "";
    const file = pasted.trim().includes("\n") && !(event instanceof DragEvent) ? new File([pasted], "pasted.csv") : given?.files[0];
    if (file) event.preventDefault();
    void take(file);
  };
  const closed = new AbortController();
  for (const kind of ["drop", "paste"] as const) addEventListener(kind, intercept, { capture: true, signal: closed.signal });
  dialog.addEventListener("close", () => closed.abort());
  answer();
}
