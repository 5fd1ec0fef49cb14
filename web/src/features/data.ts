// Your own data: dropped, picked, pasted or drawn, then previewed. It never leaves the browser.

import { sketchPad } from "../controls/sketch";
import type { DataFile } from "../engine/client";
import type { Session } from "../engine/session";
import { closeDialogs, openDialog } from "../kit/dialog";
import { button, count, el, messageOf, setText, table } from "../kit/dom";
import { dismiss, notify } from "../kit/notices";
import type { PreviewReply, PreviewRequest } from "../protocol/generated";

/** internal/problem/datafile's MaxBytes, checked here too so that a larger file is not even read. */
const largestFile = 128 * 2 ** 20;

function text(name: string, content: string): DataFile {
  return { name, bytes: new TextEncoder().encode(content) };
}

/** Says what is wrong in the open dialog, or else on the page. The run in hand goes on. */
function refuse(error: unknown): void {
  const inDialog = document.querySelector("dialog .refusal");
  if (inDialog) setText(inDialog, messageOf(error));
  else {
    closeDialogs();
    notify("file", "error", messageOf(error));
  }
}

export async function contentOf(file: File): Promise<DataFile> {
  if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of ${largestFile / 2 ** 20} MB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Takes a file as a model if it is JSON, and otherwise as a table. */
async function take(session: Session, file: File): Promise<void> {
  dismiss("file");
  const content = await contentOf(file);
  if (!/\.json$/i.test(file.name) && !/^\s*\{/.test(await file.slice(0, 64).text())) return preview(session, content);
  await session.loadModel(content);
  closeDialogs();
}

export function pickFile(session: Session, accept = ""): void {
  document.querySelector("input[type=file]")?.remove();
  const input = el("input", { type: "file", accept, hidden: true });
  input.onchange = () => input.files?.[0] && take(session, input.files[0]).catch(refuse);
  (document.querySelector("dialog") ?? document.body).append(input);
  input.click();
}

/** Lets a file be dropped, or a table pasted, anywhere on the page. */
export function acceptFiles(session: Session): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(session, file).catch(refuse);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.matches("input[type=text], textarea")) return;
    const [pasted, file] = [clipboardData?.getData("text") ?? "", clipboardData?.files[0]];
    if (pasted.trim().includes("\n")) preview(session, text("pasted.csv", pasted)).catch(refuse);
    else if (file) take(session, file).catch(refuse);
  });
}

export function openData(session: Session): void {
  const pasted = el("textarea", {
    rows: 7,
    "aria-label": "Paste a table",
    placeholder: "…or paste a table here, as from a spreadsheet",
    spellcheck: "false",
  });
  const pad = sketchPad();
  const use = (name: string, content: string) => preview(session, text(name, content)).catch(refuse);
  openDialog(
    "Your data",
    el("p", {}, "A table with a row for each sample, as CSV or TSV. It never leaves your browser."),
    el(
      "div",
      { class: "two" },
      el(
        "div",
        {},
        el(
          "div",
          { class: "buttons" },
          button("Choose a file…", () => pickFile(session), { class: "primary" }),
          "or drop it anywhere",
        ),
        pasted,
        button("Use the pasted table", () => void use("pasted.csv", pasted.value)),
      ),
      el(
        "div",
        {},
        el("p", {}, "Or draw a function of one input:"),
        pad.element,
        el(
          "div",
          { class: "buttons" },
          button("Use the drawing", () => void use("drawing.csv", pad.csv())),
          button("Clear", pad.clear),
        ),
      ),
    ),
    el("p", { class: "refusal", role: "alert" }),
  );
}

/** Opens the preview again for the data in use. */
export function chooseColumns(session: Session): void {
  preview(session, undefined).catch(refuse);
}

async function preview(session: Session, file: DataFile | undefined): Promise<void> {
  const ask = async (args: PreviewRequest, bytes?: DataFile["bytes"]): Promise<PreviewReply> =>
    (await session.linkWorker.call("preview", args, bytes)).value;
  // A link that waits for its file knows which columns it wants.
  const link = file ? session.waiting : (session.form?.link ?? "");
  if (file && file.bytes.length > 2 ** 21) notify("file", "info", `Reading ${file.name}…`);
  let now = await ask({ name: file?.name ?? "", link }, file?.bytes).finally(() => dismiss("file"));

  const use = async (): Promise<void> => {
    const { value } = await session.linkWorker.call("attach", {
      link: session.waiting || (session.form?.link ?? ""),
      inputs: now.inputs,
      output: now.output,
    });
    closeDialogs();
    session.openWithFile(value.link, file);
  };
  if (file && file.name === session.form?.wanted && !now.refusal) return use();

  const roles = now.columns.map(({ name, usable }) =>
    el(
      "select",
      { "aria-label": `Use of ${name}`, disabled: !usable },
      el("option", { value: "" }, usable ? "ignore" : "text"),
      el("option", {}, "input"),
      el("option", {}, "output"),
    ),
  );
  const [summary, notes, refusal] = [
    el("p", { role: "status" }),
    el("ul", { class: "help" }),
    el("p", { class: "refusal", role: "alert" }),
  ];
  const go = button("Learn from this data", () => void use().catch(refuse), { class: "primary" });
  const show = (): void => {
    now.columns.forEach(({ name }, i) => {
      (roles[i] as HTMLSelectElement).value = name === now.output ? "output" : now.inputs.includes(name) ? "input" : "";
    });
    const skipped = now.skipped ? `; ${count(now.skipped)} left out for missing values` : "";
    setText(summary, now.refusal ? "" : `Predicts ${now.output} from ${now.inputs.join(", ")}: ${count(now.rows)} rows${skipped}.`);
    setText(refusal, now.refusal);
    notes.replaceChildren(...now.notes.map((note) => el("li", {}, note)));
    go.disabled = now.refusal !== "";
  };
  const grid = table([now.columns.map(({ name }) => name), roles, ...now.cells.slice(0, 6)]);
  grid.addEventListener("change", async ({ target }) => {
    const named = (role: string): string[] => now.columns.filter((_, i) => roles[i]?.value === role).map(({ name }) => name);
    // There is one output: the last one chosen.
    for (const role of roles)
      if (role !== target && role.value === "output" && (target as HTMLSelectElement).value === "output") role.value = "";
    const [inputs, [output = ""]] = [named("input"), named("output")];
    now =
      inputs.length && output
        ? await ask({ inputs, output })
        : { ...now, inputs, output, refusal: "Choose one output, and at least one input." };
    show();
  });
  openDialog(now.name, el("div", { class: "grid", tabindex: 0 }, grid), summary, notes, refusal, go);
  show();
}
