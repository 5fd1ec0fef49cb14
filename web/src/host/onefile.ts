// The one-file Fieldlab carries its programs, and perhaps an experiment, in
// script elements that browsers do not run. internal/build/site writes them.

import { type Bytes, fromBase64 } from "../kit/bytes";

let source: string | undefined;

/** What the file carries under a name, or nothing on the ordinary site. */
export function carried(name: string): string | undefined {
  return document.getElementById(`carried-${name}`)?.textContent ?? undefined;
}

export function carriedBytes(name: string): Bytes | undefined {
  const text = carried(name);
  return text ? fromBase64(text) : undefined;
}

/** Keeps the file's text before the page changes, so that it can be saved again. */
export function rememberOneFile(): void {
  if (carried("worker")) source = `<!doctype html>\n${document.documentElement.outerHTML}`;
}

export function oneFileSource(): string | undefined {
  return source;
}
