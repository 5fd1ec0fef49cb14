// Fetches and compiles the two Go programs.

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

/**
 * The programs are stored gzipped, because some hosts compress nothing. Others
 * unzip them on the way, and few give the right type, so the bytes decide.
 */
async function compile(program: Program): Promise<WebAssembly.Module> {
  const path = `${folder}${program}.wasm.gz`;
  try {
    let bytes =
      carriedBytes(program) ?? (await download(path, (size) => downloads.emit({ program, share: size / DOWNLOAD_BYTES[program] })));
    if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
      bytes = new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    }
    return await WebAssembly.compile(bytes);
  } catch (error) {
    const cause = messageOf(error);
    const remedy = / 404$/.test(cause) ? "The site may have been updated: reload." : "Check the connection and reload.";
    throw new Error(`Could not download and start ${path} (${cause}). ${remedy}`);
  }
}

export async function download(
  path: string,
  progress: (size: number) => void,
  signal: AbortSignal | null = null,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(path, { cache: "no-cache", signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      progress(size);
      out.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

const carriedScript = carried("script");

export const workerScript = carriedScript
  ? URL.createObjectURL(new Blob([carriedScript], { type: "text/javascript" }))
  : `${folder}worker.js`;
