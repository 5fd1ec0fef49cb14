// The script of every worker: it runs cmd/worker and carries calls to it.

import "../wasm_exec.js";
import type { Bytes } from "./kit/bytes";
import type { AdvanceReply, AdvanceRequest } from "./protocol/generated";
import type { FromWorker, GoAnswer, ToWorker } from "./protocol/messages";

declare function fieldlabCall(method: string, json: string, bytes: Bytes | undefined): GoAnswer | undefined;

/** A Go loop never hears messages, so learning is done in slices of this many milliseconds. */
const slice = 12;

const send = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });
const pump = new MessageChannel();
let aim: { goal: number | null; ticket: number; viewKeys: string } = { goal: null, ticket: 0, viewKeys: "" };
let pumping = false;
const recent = { samples: 0, milliseconds: 0 };

function call(method: string, json: string, bytes?: Bytes): GoAnswer {
  const answer = fieldlabCall(method, json, bytes);
  if (!answer) throw new Error("the learners' program has ended unexpectedly");
  return answer;
}

function schedule(): void {
  if (!pumping) pump.port2.postMessage(null);
  pumping = true;
}

pump.port1.onmessage = () => {
  pumping = false;
  if (aim.goal === null) return;
  const begun = performance.now();
  const { json } = call(
    "advance",
    JSON.stringify({ goal: aim.goal, viewKeys: aim.viewKeys, milliseconds: slice } satisfies AdvanceRequest),
  );
  if (!json) return; // no run has been started, and the page has been told why
  const { learned, ...status } = JSON.parse(json) as AdvanceReply;
  if (learned > 0) {
    recent.samples = 0.8 * recent.samples + learned;
    recent.milliseconds = 0.8 * recent.milliseconds + Math.max(performance.now() - begun, 0.05);
  }
  send({ status, ticket: aim.ticket, rate: recent.samples / (recent.milliseconds || 1) });
  if (!status.reached) schedule();
};

async function begin(module: WebAssembly.Module, lock: string): Promise<void> {
  // The page waits for this lock, and so learns at once if the worker is killed.
  await new Promise((held) => {
    (navigator.locks?.request(lock, () => new Promise(() => held(null))) ?? Promise.resolve()).then(held, held);
  });
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  send({ ready: true });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    begin(data.module, data.lock).catch((error: unknown) => send({ dead: String(error) }));
  } else if ("goal" in data) {
    aim = data;
    schedule();
  } else {
    if (data.method === "start") {
      aim.goal = null;
      Object.assign(recent, { samples: 0, milliseconds: 0 });
    }
    const begun = performance.now();
    const answer = call(data.method, data.json, data.bytes);
    send({ ...answer, id: data.id, milliseconds: performance.now() - begun }, answer.bytes ? [answer.bytes.buffer] : []);
  }
};

self.onmessageerror = () => send({ dead: "the program could not be handed to the worker" });
