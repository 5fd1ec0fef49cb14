// The menu of lessons, and the strip that tells the present one: Fieldlab's own, or one that came in the link.

import type { Session } from "../engine/session";
import { closeDialogs, openDialog } from "../kit/dialog";
import { button, byId, closeButton, el } from "../kit/dom";
import type { Form, Lesson, Teaching } from "../protocol/generated";
import { chainLessons, writeLesson } from "./author";
import { Challenge } from "./challenge";
import { loadSketches } from "./sketches";
import type { Studies } from "./studies";

export class Lessons {
  readonly #session: Session;
  readonly #challenge: Challenge;
  /** What the strip was made from. */
  #shown = "";

  constructor(session: Session, studies: Studies) {
    this.#session = session;
    this.#challenge = new Challenge(session, studies);
    byId("lessons").onclick = () => this.#list();
  }

  show(form: Form): void {
    const { lesson, chain } = form;
    const shown = JSON.stringify([lesson, chain]);
    if (shown !== this.#shown && lesson) this.#tell(lesson, form);
    this.#shown = shown;
    byId("lesson").hidden = !lesson;
  }

  /** Opens a lesson from its start, or with none the present one. */
  async #begin(lesson = ""): Promise<void> {
    const session = this.#session;
    closeDialogs();
    await session.changed.until(() => !session.busy);
    const { value } = await session.linkWorker.call("beginLesson", { link: session.form?.link ?? "", lesson });
    session.open(value.link, "lesson");
  }

  async #builtIn(): Promise<Lesson[]> {
    return (await this.#session.linkWorker.call("lessons", {})).value.lessons;
  }

  async #list(): Promise<void> {
    const [lessons, sketchOf] = await Promise.all([this.#builtIn(), loadSketches()]);
    const { form } = this.#session;
    if (!form) return;
    const item = (title: string, link: string, ...picture: Node[]): HTMLElement => {
      const choice = button(title, () => void this.#begin(link), { "aria-current": title === form.lesson?.title ? "true" : undefined });
      choice.prepend(...picture);
      return el("li", {}, choice);
    };
    const chapter = (name: string, items: HTMLElement[]): HTMLElement =>
      el("section", { hidden: items.length === 0 }, el("h3", {}, name), el("ol", {}, ...items));
    openDialog(
      "Lessons",
      el(
        "div",
        { class: "buttons" },
        el("p", {}, "Each takes a minute or two. New to this? Start with the first."),
        button(form.lesson?.own ? "Edit this lesson…" : "Write a lesson…", () => writeLesson(this.#session, form)),
        button("Chain lessons…", () => chainLessons(this.#session, form)),
      ),
      chapter(
        "From this link’s author",
        form.chain.map(({ title, link }) => item(title, link)),
      ),
      ...[...new Set(lessons.map((lesson) => lesson.chapter))].map((name) =>
        chapter(
          name,
          lessons.filter((lesson) => lesson.chapter === name).map(({ id, title }) => item(title, `lesson=${id}`, sketchOf(id))),
        ),
      ),
    ).classList.add("syllabus");
  }

  #tell(lesson: Teaching, { chain }: Form): void {
    const session = this.#session;
    const place = chain.findIndex(({ title }) => title === lesson.title);
    const embedded = (): boolean => session.form?.values.embed === "1";
    const tries = lesson.try.map(({ label, change }) =>
      button(label, () => session.edit(Object.fromEntries(new URLSearchParams(change.replaceAll("+", "%2B"))))),
    );
    const next = async (): Promise<void> => {
      const links = place >= 0 ? chain.map(({ link }) => link) : (await this.#builtIn()).map(({ id }) => `lesson=${id}`);
      const following = links[(place >= 0 ? place : links.indexOf(`lesson=${lesson.id}`)) + 1];
      await (following ? this.#begin(following) : this.#list());
    };
    const paragraphs = lesson.text.split("\n").filter((line) => line.trim());
    const byline = [
      place >= 0 && `Lesson ${place + 1} of ${chain.length}.`,
      lesson.own && "Written by this link’s author, not by Fieldlab.",
    ].filter(Boolean);
    const strip = byId("lesson");
    strip.classList.toggle("own", lesson.own);
    strip.replaceChildren(
      el(
        "div",
        {},
        el("p", { class: "byline" }, byline.join(" ")),
        el(
          "div",
          { class: "words", tabindex: lesson.own ? 0 : undefined, dir: "auto" },
          el("h2", {}, lesson.title),
          " ",
          ...paragraphs.map((line) => el("p", {}, line)),
        ),
      ),
      el(
        "div",
        {},
        ...(lesson.look ? [el("p", {}, el("b", {}, "Look for: "), lesson.look)] : []),
        ...(lesson.goal ? [el("p", {}, el("b", {}, "Goal: "), `${lesson.goal}.`), this.#challenge.verdict] : []),
        el(
          "div",
          { class: "buttons" },
          ...(lesson.goal ? this.#challenge.buttons : []),
          ...(tries.length > 0 ? [el("b", {}, "Try:"), ...tries] : []),
          button("Reset", () => void this.#begin()),
          ...((place >= 0 ? place + 1 < chain.length : !lesson.own) ? [button("Next lesson ▸", () => void next(), { class: "next" })] : []),
        ),
      ),
      // A lesson hides the controls that it does not need, so they come back with the whole page.
      closeButton("Close the lesson", () =>
        session.edit({ lesson: "", title: "", text: "", goal: "", ...(embedded() ? {} : { panels: "", controls: "" }) }),
      ),
    );
  }
}
