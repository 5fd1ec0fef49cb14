// Plays the recording of the opening run while the programs arrive. It follows the page's own clock, so the
// transport works as ever, and the lanes have only to catch up with it.

import { unstarted } from "../engine/runner";
import type { Session } from "../engine/session";
import { compiled } from "../host/assets";
import { byId } from "../kit/dom";
import { failure } from "../kit/notices";
import { coalesced, sleep } from "../kit/signal";
import type { Frames } from "../stage/frames";
import type { Page } from "../stage/page";
import { drawFrame, type Frame, type Recording } from "../stage/playback";
import type { View } from "../stage/view";

export function playRecording(recording: Recording, page: Page, session: Session, view: View, frames: Frames): void {
  const { clock } = session;
  const { dataset } = document.documentElement;
  // The page may have gone on to another link, or have no more need of it.
  if (session.form || dataset.unread || dataset.state === "error") return;
  const stage = byId("stage");
  let shown: Frame | undefined;
  // A slow device skips frames, and keeps most of its time for starting the programs.
  const draw = coalesced(async () => {
    await new Promise(requestAnimationFrame);
    const [begun, opening] = [performance.now(), shown?.sample === 0];
    if (shown && dataset.recording) drawFrame(stage, recording, shown);
    await sleep(0); // the browser paints first
    if (!opening) await sleep(2 * (performance.now() - begun)); // the first frame is slow only because the code is cold
  });
  const resizes = new ResizeObserver(draw);

  const follow = (): void => {
    const frame = recording.frames.findLast(({ sample }) => sample <= clock.goal);
    if (frame && frame !== shown) {
      shown = frame;
      draw();
      const statuses = frame.lanes.map(({ fields, mae }) => ({ ...unstarted, sample: frame.sample, fields, mae }));
      for (const [i, card] of [...page.lanes.values()].entries()) if (statuses[i]) card.report(statuses[i]);
      page.compare(statuses);
    }
    if (session.form && (!view.wanted || (view.drawn && frames.sample >= (frame?.sample ?? 0)))) end();
  };
  const end = (): void => {
    for (const stop of listening) stop();
    resizes.disconnect();
    for (const canvas of stage.querySelectorAll(".slot canvas")) canvas.remove();
    delete dataset.recording;
    clock.standIn(0);
  };
  const abandon = (): void => {
    clock.halt();
    clock.seek(0);
    end();
  };
  const listening = [
    ...[clock.changed, view.changed, frames.changed].map((signal) => signal.on(follow)),
    // A changed setting replays to the recording's sample. It is then another experiment.
    session.opened.on(({ form }) => form.link !== FIRST_FORM.link && end()),
    session.asked.on(abandon),
  ];
  failure.catch(() => dataset.recording && abandon());

  dataset.recording = "1";
  resizes.observe(stage);
  clock.total = Number(FIRST_FORM.values.samples);
  clock.speed = Number(FIRST_FORM.values.speed);
  clock.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  clock.standIn(recording.frames.at(-1)?.sample ?? 0);
  const catchUp = (): void => {
    if (!dataset.recording || session.form) return;
    session.startLanes(FIRST_FORM);
    // If nothing else is missing, the recording waits for the lanes, and leaves them the processor.
    if (view.state === "on") clock.standIn(Math.min(Math.max(1, clock.goal), clock.standInUntil));
  };
  compiled("worker").then(catchUp, () => {});
}
