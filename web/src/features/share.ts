// The Share dialog: the link, a QR code, and snippets that embed the experiment.

import { ignoreGone } from "../engine/client";
import type { Session } from "../engine/session";
import { base } from "../host/address";
import { openDialog, tickBox } from "../kit/dialog";
import { button, count, el, setText } from "../kit/dom";
import { coalesced } from "../kit/signal";
import { encode } from "../protocol/form";
import type { Form } from "../protocol/generated";
import { showCode } from "./qr";

/** Text with a button that copies it. Where the clipboard is refused, the text is selected instead. */
export function copyable(label: string, rows: number) {
  const text = el("textarea", { readonly: true, rows, "aria-label": label, spellcheck: "false" });
  const said = el("span", { role: "status", class: "help" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text.value);
      setText(said, "Copied.");
    } catch {
      text.select();
      setText(said, "Press Ctrl+C or ⌘C to copy.");
    }
  };
  return {
    copy,
    element: el(
      "div",
      { class: "copyable" },
      text,
      el(
        "div",
        { class: "buttons" },
        button(`Copy ${label.toLowerCase()}`, () => void copy()),
        said,
      ),
    ),
    show(value: string): void {
      if (value !== text.value) setText(said, "");
      text.value = value;
    },
  };
}

/** A box to tick for each option of `panels` or `controls`. */
function parts(form: Form, key: string, ticked: string[], offered: (part: string) => boolean) {
  const control = form.controls.find((other) => other.key === key);
  const boxes = (control?.options ?? [])
    .filter(({ value }) => offered(value))
    .map(({ value, label }) => tickBox(label, ticked.includes(value), value));
  return {
    element: el("fieldset", {}, el("legend", {}, control?.label ?? key), ...boxes.map(({ element }) => element)),
    value: (): string => boxes.flatMap(({ input }) => (input.checked ? [input.value] : [])).join() || "none",
  };
}

/** A box to tick, and the link that then opens at a sample. */
export function openAt(form: Form, sample: number): { element: HTMLElement; link(): string } {
  const { element, input } = tickBox(`Open at sample ${count(sample)}`, false);
  return { element, link: () => form.link.replace(/&(at|embed)=\d+/g, "") + (input.checked ? `&at=${sample}` : "") };
}

export function openShare(session: Session, form: Form): void {
  const sample = session.clock.sample;
  const at = openAt(form, sample);
  const large = tickBox("Large type, for a projector", form.values.type === "large");
  const shown = (form.values.panels ?? "").split(",");
  const panels = parts(
    form,
    "panels",
    shown.filter((part) => part !== "target" && part !== "volume"),
    (part) => part !== "sweep" && (shown.includes(part) || form.given.includes("panels")),
  );
  const controls = parts(form, "controls", ["play", "timeline", ...(form.lesson?.controls ?? [])], () => true);
  const format = el(
    "select",
    { "aria-label": "Kind of snippet" },
    el("option", { value: "iframe" }, "Web page (iframe)"),
    el("option", { value: "reveal" }, "reveal.js"),
    el("option", { value: "quarto" }, "Quarto slides"),
  );
  const [link, snippet] = [copyable("Link", 2), copyable("Snippet", 3)];
  const [code, lengths, preview] = [el("div", { class: "qr" }), el("section", { role: "status" }), el("div", { class: "preview" })];

  const warnings = [
    session.model &&
      `These numbers come from the model ${session.model.name}, which a link does not carry. The link will ask for it, so send it too.`,
    form.wanted && `The link will ask for ${form.wanted}, as this page does.`,
    form.table &&
      !form.values.data &&
      `The data is too large for a link, which will ask for ${form.values.file}. Export ▸ Download for offline use carries it.`,
    form.values.data && "The link carries your data, so whoever has it can read the columns in use.",
    form.values.testfile && `The link will ask for the test file, ${form.values.testfile}.`,
    /^(file:|https?:\/\/(localhost|127\.|\[::1))/.test(base()) &&
      "This address works on this computer only. For others, put Fieldlab on a web host, or send them the offline file.",
  ].flatMap((warning) => (warning ? [el("p", { class: "help" }, warning)] : []));

  let first = true;
  const refresh = coalesced(async () => {
    const changes = encode({ panels: panels.value(), controls: controls.value(), ...(large.input.checked ? { type: "large" } : {}) });
    const answer = await session.linkWorker.call("share", { base: base(), link: at.link(), changes }).catch(ignoreGone);
    if (!answer) return;
    const handouts = answer.value;
    link.show(handouts.url);
    snippet.show(handouts[format.value as "iframe" | "reveal" | "quarto"]);
    showCode(code, handouts);
    lengths.replaceChildren(...handouts.warnings.map((warning) => el("p", { class: "help" }, warning)));
    // The preview rests at the present sample. Browsers refuse a frame with its parent's own address, so it gets a query.
    const source = `${handouts.embedURL.replace("#", "?embed=1#").replace(/&(at|play)=\w+/g, "")}&at=${sample}`;
    const frame = preview.querySelector("iframe");
    if (frame) frame.contentWindow?.postMessage({ fieldlab: "load", link: source }, "*");
    else preview.append(el("iframe", { title: "Preview of the embed", src: source, tabindex: -1 }));
    if (first) await link.copy();
    first = false;
  });

  const dialog = openDialog(
    "Share",
    el("div", { class: "two" }, el("div", {}, el("h3", {}, "Link"), link.element, at.element, ...warnings, lengths), code),
    el("h3", {}, "Embed in a page or in slides"),
    el("div", { class: "two" }, el("div", {}, panels.element, controls.element, large.element), preview),
    format,
    snippet.element,
    el(
      "p",
      { class: "help" },
      "Google Slides, PowerPoint and Beamer take no live page: use a picture or a GIF from Export, with the QR code.",
    ),
  );
  dialog.addEventListener("change", refresh);
  refresh();
}
