// Playing with the robot arm: its routes, its eyes and its tool.

import { edits } from "../controls/controls";
import type { Session } from "../engine/session";
import { button, byId, el, setText } from "../kit/dom";
import { bodyOf, shows } from "../protocol/form";
import type { Form } from "../protocol/generated";
import { placeBar } from "./handle";

const routes = { tour: "Tour", circle: "Circle", eight: "Eight" };
const usualTool = "0.15";
/** A run goes on for at least this many samples after it is handed a tool. */
const recovery = 10_000;

export function wireArm(session: Session): void {
  const { clock } = session;
  const routeButtons = Object.entries(routes).map(([aim, label]) => button(label, () => edits.emit({ aim }), { value: aim }));
  const eyes = el("input", { type: "checkbox", name: "eyes" });
  eyes.onchange = () => edits.emit({ eyes: eyes.checked ? "" : "0" });
  const fields = el("input", { type: "checkbox", id: "arm-fields" });
  fields.onchange = () => {
    const others = (session.form?.values.panels ?? "").split(",").filter((panel) => panel !== "map");
    edits.emit({ panels: [...others, ...(fields.checked ? ["map"] : [])].join() });
  };
  const tool = button("", async () => {
    if (session.form?.problem.changes) return edits.emit({ tool: "", change: "" });
    const at = clock.sample;
    edits.emit({
      tool: usualTool,
      change: String(at),
      over: "",
      ...(at + recovery > clock.total ? { samples: String(at + recovery) } : {}),
    });
    await session.changed.until(() => !session.busy);
    clock.play();
  });
  const bar = el(
    "section",
    { class: "body-bar", "aria-label": "The arm", hidden: true },
    el("p", {}, "Click or drag to set its goal, or choose:"),
    el("div", { class: "routes", role: "group", "aria-label": "Route" }, ...routeButtons),
    el("label", {}, eyes, "Eyes open"),
    el("label", {}, fields, "Show fields"),
    tool,
  );

  session.opened.on(({ form }) => {
    bar.hidden = !(bodyOf(form) === "arm" && shows(form, "controls", "arm"));
    for (const route of routeButtons) route.ariaPressed = String(route.value === form.values.aim);
    eyes.checked = form.values.eyes === "1";
    eyes.parentElement?.setAttribute("title", form.controls.find(({ key }) => key === "eyes")?.help ?? "");
    placeBar(bar);
    fields.checked = shows(form, "panels", "map");
    setText(tool, form.problem.changes ? "Take the tool away" : "Hand it a tool");
    markChange(form);
  });
}

/** Marks on the timeline where the target changes. */
function markChange({ problem, values }: Form): void {
  const mark = byId("change");
  const [from, over] = [values.change, values.over].map((samples) => Number(samples) / Number(values.samples));
  mark.hidden = !problem.changes || !(Number(from) < 1);
  mark.style.setProperty("--from", String(from));
  mark.style.setProperty("--over", String(Math.min(Number(over), 1 - Number(from))));
}
