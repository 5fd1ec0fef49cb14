// Playing with the robot arm: its goal by pointer and keys, its routes, its eyes and its tool.

import { edits } from "../controls/controls";
import type { Session } from "../engine/session";
import { button, byId, el, setText } from "../kit/dom";
import { shows } from "../protocol/form";
import type { Form } from "../protocol/generated";
import type { Arms } from "../stage/arms";
import type { Spot } from "../stage/scene";
import type { View } from "../stage/view";
import { nudged } from "./pointer";

const routes = { tour: "Tour", circle: "Circle", eight: "Eight" };
const usualTool = "0.15";
/** A run goes on for at least this many samples after it is handed a tool. */
const recovery = 10_000;

export function wireArm(session: Session, view: View, arms: Arms): void {
  wireGoal(session, view, arms);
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
    { class: "arm-bar", "aria-label": "The arm", hidden: true },
    el("p", {}, "Click or drag to set its goal, or choose:"),
    el("div", { class: "arm-routes", role: "group", "aria-label": "Route" }, ...routeButtons),
    el("label", {}, eyes, "Eyes open"),
    el("label", {}, fields, "Show fields"),
    tool,
  );
  byId("arm").onclick = () => session.open(ARM_LINK, "arm");

  session.opened.on(({ form }) => {
    bar.hidden = !(form.problem.arm && shows(form, "panels", "arm") && shows(form, "controls", "arm"));
    for (const route of routeButtons) route.ariaPressed = String(route.value === form.values.aim);
    eyes.checked = form.values.eyes === "1";
    eyes.parentElement?.setAttribute("title", form.controls.find(({ key }) => key === "eyes")?.help ?? "");
    // The target's card has room for the bar, if it is there.
    const about = byId("stage").querySelector(".card.target:not([hidden]) .about");
    if (about && about.nextElementSibling !== bar) about.after(bar);
    else if (!about && bar.nextElementSibling !== byId("stage")) byId("stage").before(bar);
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

function wireGoal(session: Session, view: View, arms: Arms): void {
  const stage = byId("stage");
  const slotOf = ({ target }: Event): HTMLElement | undefined =>
    target instanceof HTMLElement && target.matches('.slot[data-kind="arm"]') ? target : undefined;
  let held: Spot | null = null;
  const hold = (spot: Spot | null): void => {
    held = spot;
    arms.grab(spot);
  };
  /** Puts the goal in the link, and then lets go of it, unless it has been taken again. */
  const release = async (): Promise<void> => {
    const spot = held;
    const aim = spot && (await arms.goal())?.aim;
    if (!aim) return;
    session.edit({ aim });
    await session.changed.until(() => !session.busy);
    if (held === spot) hold(null);
  };

  const follow = (event: PointerEvent): void => {
    const slot = slotOf(event);
    if (slot && event.type === "pointerdown" && event.button === 0) slot.setPointerCapture(event.pointerId);
    if (slot?.hasPointerCapture(event.pointerId)) hold(view.locate(slot, event) ?? held);
  };
  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", (event) => slotOf(event) && release());
  // The browser has taken the fingers for a pinch.
  stage.addEventListener("pointercancel", (event) => slotOf(event) && hold(null));

  let resting = 0;
  stage.addEventListener("keydown", async (event) => {
    if (!slotOf(event) || !event.key.startsWith("Arrow") || event.defaultPrevented) return;
    event.preventDefault();
    const [u = 0.5, v = 0.5] = held ? [] : ((await arms.goal())?.goal ?? []);
    hold(nudged(held ?? { u, v }, event));
    clearTimeout(resting);
    resting = setTimeout(release, 300);
  });
}
