// The list of lessons, and the strip that tells the present one.

import type { Session } from "../engine/session";
import { openDialog } from "../kit/dialog";
import { button, byId, closer, el } from "../kit/dom";
import type { Form, Lesson } from "../protocol/generated";

function begin(session: Session, { id }: Lesson): void {
  const kept = ["theme", "type", "embed"].filter((key) => session.form?.given.includes(key));
  session.open([`lesson=${id}`, ...kept.map((key) => `${key}=${session.form?.values[key]}`)].join("&"), `lesson ${id}`);
}

export async function listLessons(session: Session): Promise<void> {
  const { lessons } = (await session.linkWorker.call("lessons", {})).value;
  const items = lessons.map((lesson) =>
    el(
      "li",
      {},
      button(lesson.title, () => {
        dialog.close();
        begin(session, lesson);
      }),
    ),
  );
  const dialog = openDialog(
    "Lessons",
    el("p", {}, "Each takes a minute or two. New to this? Start with the first."),
    el("ol", { class: "lessons" }, ...items),
  );
}

/** The link with which the lesson was opened. In an embed it holds what the host has chosen, which Reset must keep. */
let opening = "";

export function showLesson(session: Session, { lesson, link }: Form, fresh: boolean): void {
  if (fresh) opening = link;
  const strip = byId("lesson");
  strip.hidden = !lesson;
  if (!lesson || strip.dataset.id === lesson.id) return;
  strip.dataset.id = lesson.id;
  const tries = lesson.try.map(({ label, change }) =>
    button(label, () => session.edit(Object.fromEntries(new URLSearchParams(change.replaceAll("+", "%2B"))))),
  );
  const next = async (): Promise<void> => {
    const { lessons } = (await session.linkWorker.call("lessons", {})).value;
    const following = lessons[lessons.findIndex(({ id }) => id === lesson.id) + 1];
    if (following) begin(session, following);
    else await listLessons(session);
  };
  strip.replaceChildren(
    el("div", {}, el("h2", {}, lesson.title), " ", lesson.text),
    el(
      "div",
      {},
      el("p", {}, el("b", {}, "Look for: "), lesson.look),
      el(
        "div",
        { class: "buttons" },
        el("b", {}, "Try:"),
        ...tries,
        button("Reset", () => (session.form?.values.embed === "1" ? session.open(opening) : begin(session, lesson))),
        button("Next lesson ▸", () => void next(), { class: "next" }),
      ),
    ),
    // A lesson hides the controls that it does not need, so they come back with the whole page.
    closer("Close the lesson", () =>
      session.edit({ lesson: "", ...(session.form?.values.embed === "1" ? {} : { panels: "", controls: "" }) }),
    ),
  );
}
