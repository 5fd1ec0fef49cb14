// Fetches the two Go programs, which it compiles, and the recording.

import type { Bytes } from "../kit/bytes";
import { messageOf } from "../kit/dom";
import { Signal } from "../kit/signal";
import { carried, carriedBytes } from "./onefile";

type Program = "worker" | "view";

/** The bytes of all that has been asked for, and those that have arrived. */
export const downloads = { expected: 0, arrived: 0, changed: new Signal() };

/** Where this script's build is. A published site has a folder to each build, so that no cache can mix two. */
const folder =
  document
    .querySelector("script[type=module][src]")
    ?.getAttribute("src")
    ?.replace(/[^/]*$/, "") ?? "";

const modules: Partial<Record<Program, Promise<WebAssembly.Module>>> = {};

export function compiled(program: Program): Promise<WebAssembly.Module> {
  modules[program] ??= compile(program);
  return modules[program];
}

async function compile(program: Program): Promise<WebAssembly.Module> {
  const path = `${folder}${program}.wasm.gz`;
  try {
    return await WebAssembly.compileStreaming(
      new Response(await unzipped(program, path), { headers: { "content-type": "application/wasm" } }),
    );
  } catch (error) {
    const cause = messageOf(error);
    const remedy = / 404$/.test(cause) ? "The site may have been updated: reload." : "Check the connection and reload.";
    throw new Error(`Could not download and start ${path} (${cause}). ${remedy}`);
  }
}

/** The recording of the opening run, or nothing: the page can start without it. */
export function recorded(): Promise<unknown> {
  return unzipped("recording", `${folder}recording.json.gz`)
    .then((bytes) => new Response(bytes).json())
    .catch(() => undefined);
}

/** Settles when the line is nearly free. One file at a time: the first can start while the second arrives. */
let line: Promise<void> | undefined;

/**
 * Unzips a file as it arrives. They are stored gzipped, because some hosts compress nothing.
 * Others unzip them on the way, and few give the right type, so the bytes decide.
 */
async function unzipped(name: keyof typeof DOWNLOAD_BYTES, path: string): Promise<ReadableStream<Bytes>> {
  const [turn, total, inside] = [line, DOWNLOAD_BYTES[name], carriedBytes(name)];
  let nearlyFree = (): void => {};
  line = new Promise<void>((resolve) => {
    nearlyFree = resolve;
  });
  let counted = 0;
  const progress = (size: number): void => {
    if (size > 0.9 * total) nearlyFree(); // the next request needs time to be answered
    downloads.arrived += Math.min(size, total) - counted;
    counted = Math.min(size, total);
    downloads.changed.emit();
  };
  if (!inside) downloads.expected += total;
  if (name === "recording") line = turn; // it is small, and arrives while the page is built
  try {
    if (turn) await turn;
    const [start, whole] = (inside ? new Blob([inside]).stream() : await arriving(path, progress, null)).tee();
    const first = start.getReader();
    const zipped = (await first.read()).value?.[0] === 0x1f;
    // The other branch reads on to the end, however slowly this one is compiled.
    first.releaseLock();
    start.pipeTo(new WritableStream()).then(nearlyFree, nearlyFree);
    return zipped ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
  } catch (error) {
    progress(total); // nothing more of it will come
    throw error;
  }
}

async function arriving(path: string, progress: (size: number) => void, signal: AbortSignal | null): Promise<ReadableStream<Bytes>> {
  const response = await fetch(path, { cache: "no-cache", signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let size = 0;
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, out) {
      size += chunk.length;
      progress(size);
      out.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

export async function download(path: string, progress: (size: number) => void, signal: AbortSignal | null = null): Promise<Bytes> {
  return new Uint8Array(await new Response(await arriving(path, progress, signal)).arrayBuffer());
}

const carriedScript = carried("script");

export const workerScript = carriedScript
  ? URL.createObjectURL(new Blob([carriedScript], { type: "text/javascript" }))
  : `${folder}worker.js`;
