// Fetches and compiles the two Go programs.

import type { Bytes } from "../kit/bytes";
import { messageOf } from "../kit/dom";
import { Signal } from "../kit/signal";
import { carried, carriedBytes } from "./onefile";

type Program = keyof typeof DOWNLOAD_BYTES;

/** The share of a program that has arrived. */
export const downloads = new Signal<{ program: Program; share: number }>();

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

/** Settles when the line is nearly free. One program at a time: the first can start while the second arrives. */
let line: Promise<void> | undefined;

/**
 * Unzips and compiles a program as it arrives. They are stored gzipped, because some hosts
 * compress nothing. Others unzip them on the way, and few give the right type, so the bytes decide.
 */
async function compile(program: Program): Promise<WebAssembly.Module> {
  const path = `${folder}${program}.wasm.gz`;
  const turn = line;
  let arrived = (): void => {};
  line = new Promise<void>((resolve) => {
    arrived = resolve;
  });
  try {
    if (turn) await turn;
    const inside = carriedBytes(program);
    const progress = (size: number): void => {
      const share = size / DOWNLOAD_BYTES[program];
      if (share > 0.9) arrived(); // the next request needs time to be answered
      downloads.emit({ program, share });
    };
    const [start, whole] = (inside ? new Blob([inside]).stream() : await arriving(path, progress, null)).tee();
    const first = start.getReader();
    const zipped = (await first.read()).value?.[0] === 0x1f;
    // The other branch reads on to the end, however slowly this one is compiled.
    first.releaseLock();
    start.pipeTo(new WritableStream()).then(arrived, arrived);
    const bytes = zipped ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
    return await WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
  } catch (error) {
    arrived();
    const cause = messageOf(error);
    const remedy = / 404$/.test(cause) ? "The site may have been updated: reload." : "Check the connection and reload.";
    throw new Error(`Could not download and start ${path} (${cause}). ${remedy}`);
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
