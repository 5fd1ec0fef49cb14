// Writing a lesson of one's own, and chaining several.

import type { Session } from "../engine/session";
import { openDialog, save } from "../kit/dialog";
import { button, count, el, messageOf, setText } from "../kit/dom";
import { Draft } from "../kit/draft";
import { type Changes, without } from "../protocol/form";
import type { ChainReply, Form } from "../protocol/generated";
import { offlineCopy } from "./offline";

const words = new Draft<Changes>();

/** Opens the form for a title, a text and a goal. */
export function writeLesson(session: Session, form: Form): void {
  const boxes = {
    title: el("input", { type: "text", autocomplete: "off", autofocus: true }),
    text: el("textarea", { rows: 8 }),
    goal: el("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      placeholder: "testMAE<0.01,fields<=100",
    }),
  };
  const typed = (): Changes => Object.fromEntries(Object.entries(boxes).map(([key, { value }]) => [key, value]));
  const begun = words.resume(Object.fromEntries(Object.keys(boxes).map((key) => [key, form.values[key] ?? ""])));
  const parts = Object.entries(boxes).map(([key, box]) => {
    const control = form.controls.find((other) => other.key === key);
    const help = el("p", { class: "help", id: `lesson-${key}-help` });
    Object.assign(box, { id: `lesson-${key}`, name: key, value: begun[key] });
    box.setAttribute("aria-describedby", help.id);
    const explain = (): void =>
      setText(
        help,
        control?.max
          ? `${count([...box.value].length)} of ${count(control.max)} characters`
          : `Optional. ${control?.help} Give ${control?.form}.`,
      );
    box.addEventListener("input", explain);
    explain();
    return el("section", {}, el("label", { for: box.id }, control?.label ?? key), box, help);
  });
  const show = async (): Promise<void> => {
    session.edit({ lesson: "", ...Object.fromEntries(Object.entries(boxes).map(([key, { value }]) => [key, value.trim()])) });
    await session.changed.until(() => !session.busy);
    if (dialog.querySelector(".reason")) return;
    words.keep(undefined);
    dialog.close();
  };
  const dialog = openDialog(
    "Write a lesson",
    el("p", {}, "Your words are shown above the experiment as it is set up now, and travel in its link. Pass it on with Share or Export."),
    ...parts,
    button("Show the lesson", () => void show(), { class: "primary" }),
  );
  dialog.classList.add("author");
  dialog.addEventListener("input", () => words.keep(typed()));
  boxes.title.focus();
}

/** The list outlives its dialog, so that lessons can be written and added one by one. */
let draft = "";
/** The chain that the list was last filled from. A link that has another fills it anew. */
let filledFrom = "";

export function chainLessons(session: Session, form: Form): void {
  const links = el("textarea", { rows: 8, wrap: "off", spellcheck: "false", "aria-label": "Links of the lessons, one to a line" });
  const chained = form.chain.map(({ link }) => `${link}\n`).join("");
  if (chained && chained !== filledFrom) draft = filledFrom = chained;
  links.value = draft;
  const [said, refusal] = [el("p", { role: "status" }), el("p", { class: "refusal", role: "alert" })];
  const remember = (): void => {
    draft = links.value;
    const lines = draft.split("\n").filter((line) => line.trim()).length;
    setText(said, `${lines} ${lines === 1 ? "lesson" : "lessons"}.`);
  };
  links.addEventListener("input", remember);
  const add = (): void => {
    links.value = `${links.value.trim()}\n${without(form.link, "chain", "reset")}\n`.trimStart();
    remember();
  };
  const cancel = new AbortController();
  const offer = (label: string, use: (chain: ChainReply) => Promise<void> | void): HTMLButtonElement =>
    button(label, async () => {
      setText(refusal, "");
      try {
        await use((await session.linkWorker.call("chain", { links: links.value })).value);
      } catch (error) {
        setText(refusal, `Nothing was chained: ${messageOf(error)}.`);
      }
    });
  const dialog = openDialog(
    "Chain lessons",
    el(
      "p",
      {},
      "List the links of your lessons, one to a line, in their order. Each then leads to the next. Fieldlab’s own may stand among them.",
    ),
    links,
    el("div", { class: "buttons" }, button("Add the lesson on screen", add, { disabled: !form.lesson }), said),
    refusal,
    el(
      "div",
      { class: "buttons" },
      offer("Open the first", ({ link }) => {
        dialog.close();
        session.open(link, "chain");
      }),
      offer("Download all as one offline file", async ({ link, lessons }) => {
        const tell = (share: number): void => setText(said, `Downloading: ${Math.min(100, Math.round(100 * share))}%`);
        save("fieldlab-lessons.html", await offlineCopy(session, link, lessons, cancel.signal, tell), "text/html");
        setText(said, "Saved fieldlab-lessons.html.");
      }),
    ),
  );
  dialog.addEventListener("close", () => cancel.abort());
}
