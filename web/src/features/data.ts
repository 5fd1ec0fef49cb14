// Your own data: dropped, picked, pasted or drawn, then previewed. It never leaves the browser.

import { SketchPad } from "../controls/sketch";
import type { DataFile } from "../engine/client";
import type { Session } from "../engine/session";
import { closeDialogs, openDialog } from "../kit/dialog";
import { button, el, messageOf, setText } from "../kit/dom";
import { dismiss, notify } from "../kit/notices";
import { drawingName } from "../protocol/form";
import { Chooser } from "./chooser";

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
  dismiss("file");
  if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of ${largestFile / 2 ** 20} MB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Takes a file as a model if it is JSON, and otherwise as a table. */
async function take(session: Session, file: DataFile): Promise<void> {
  if (!/\.json$/i.test(file.name) && !/^\s*\{/.test(new TextDecoder().decode(file.bytes.subarray(0, 64)))) return preview(session, file);
  await session.loadModel(file);
  closeDialogs();
}

function pick(use: (file: DataFile) => Promise<void>, accept = ""): void {
  document.querySelector("input[type=file]")?.remove();
  const input = el("input", { type: "file", accept, hidden: true });
  input.onchange = () => input.files?.[0] && contentOf(input.files[0]).then(use).catch(refuse);
  (document.querySelector("dialog") ?? document.body).append(input);
  input.click();
}

export function pickFile(session: Session, accept = ""): void {
  pick((file) => take(session, file), accept);
}

/** Takes the one file that was dropped or pasted. */
function takeOnly(session: Session, [file, ...others]: FileList): void {
  if (others.length > 0) refuse("Give one file at a time. A file to test on is chosen in the preview of the first, under “Test on”.");
  else if (file)
    contentOf(file)
      .then((content) => take(session, content))
      .catch(refuse);
}

/** Lets a file be dropped, or a table pasted, anywhere on the page. */
export function acceptFiles(session: Session): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeOnly(session, event.dataTransfer.files);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.matches("input[type=text], textarea")) return;
    const pasted = clipboardData?.getData("text") ?? "";
    if (pasted.trim().includes("\n")) preview(session, text("pasted.csv", pasted)).catch(refuse);
    else if (clipboardData) takeOnly(session, clipboardData.files);
  });
}

/** Asks for data. The pad starts with the drawing in use, if there is one. */
export async function openData(session: Session): Promise<void> {
  const { link = "", values = {} } = session.form ?? {};
  const drawn = values.file === drawingName ? (await session.linkWorker.call("preview", { link })).value.drawing : [];
  const pasted = el("textarea", {
    rows: 7,
    "aria-label": "Paste a table",
    placeholder: "…or paste a table here, as from a spreadsheet",
    spellcheck: "false",
  });
  const pad = new SketchPad(drawn);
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
        el("p", {}, drawn.length > 0 ? "Or amend your drawing:" : "Or draw a function, or classes in colours:"),
        pad.element,
        el(
          "div",
          { class: "buttons" },
          button("Use the drawing", () => void use(drawingName, pad.csv)),
          ...pad.tools,
        ),
      ),
    ),
    el("p", { class: "refusal", role: "alert" }),
  );
}

/** Opens the preview again for the data in use, or the pad for a drawing. */
export function chooseColumns(session: Session): void {
  (session.form?.values.file === drawingName ? openData(session) : preview(session)).catch(refuse);
}

async function preview(session: Session, file?: DataFile): Promise<void> {
  const { link = "", wantsTest: test = false } = session.form ?? {};
  if (file && file.bytes.length > 2 ** 21) notify("file", "info", `Reading ${file.name}…`);
  const request = { link, ...(file && { name: file.name, test }) };
  const { value } = await session.linkWorker.call("preview", request, file?.bytes).finally(() => dismiss("file"));
  await new Chooser(session, test ? { test: file } : { data: file }, value, pick).open();
}
