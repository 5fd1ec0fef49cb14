// The menu of the things that move: the arm and the worlds.

import type { Session } from "../engine/session";
import { closeDialogs, openDialog } from "../kit/dialog";
import { button, el } from "../kit/dom";

export function openRobots(session: Session): void {
  const items = ROBOTS.map(({ label, about, link, picture }) => {
    const choice = button(label, () => {
      closeDialogs();
      session.open(link, link);
    });
    choice.prepend(el("img", { src: picture, alt: "" }));
    return el("li", {}, choice, el("p", { class: "help" }, about));
  });
  openDialog("Robots", el("ol", {}, ...items)).classList.add("syllabus", "robots");
}
