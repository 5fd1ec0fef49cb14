// Play, step, restart, the timeline and the dice.

import type { Session } from "../engine/session";
import { byId, count, setText, timeLeft } from "../kit/dom";
import { directionOf, onSlide } from "../kit/gesture";

export function wireTransport(session: Session): void {
  const { clock } = session;
  const play = byId("play");
  const timeline = byId<HTMLInputElement>("timeline");
  play.onclick = () => (clock.moving ? clock.pause() : clock.play());
  byId("step").onclick = () => {
    clock.halt();
    clock.seek(clock.goal + 1);
  };
  byId("restart").onclick = () => {
    clock.playing ||= clock.goal >= clock.total;
    clock.seek(0);
  };
  byId("reseed").onclick = () => {
    const most = 9999;
    session.edit({
      seed: String(1 + ((Number((session.form ?? FIRST_FORM).values.seed) + Math.floor(Math.random() * (most - 1))) % most)),
    });
  };
  onSlide(timeline, () => clock.seek(timeline.valueAsNumber));
  // An arrow key would move it by one sample in 100,000.
  timeline.onkeydown = (event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    clock.seek(clock.goal + direction * Math.ceil(clock.total / 100));
  };

  let painted = 0;
  let estimated = 0;
  clock.changed.on(() => {
    const verb = clock.moving ? "Pause" : "Play";
    if (play.title !== verb) {
      play.title = play.ariaLabel = verb;
      play.querySelector("use")?.setAttribute("href", `#i-${verb.toLowerCase()}`);
    }
    // At full speed or while they start, painting the counter after every slice would take a core from the learners.
    const fullSpeed = clock.replaying || (clock.playing && (clock.speed === Infinity || clock.standInUntil > 0));
    if (fullSpeed && performance.now() - painted < 150 && timeline.max === String(clock.total)) return;
    painted = performance.now();
    timeline.max = String(clock.total);
    timeline.value = String(clock.goal);
    const total = count(clock.total);
    byId("counter").style.minWidth = `${2 * total.length + 1}ch`;
    setText(byId("counter"), `${count(clock.sample)} / ${total}`);
    if (clock.moving && painted - estimated < 1000) return; // a figure that flickers cannot be read
    estimated = painted;
    byId("counter").dataset.left = timeLeft(clock.secondsLeft);
  });
}
