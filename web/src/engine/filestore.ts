// The files that the user has given, so that Back finds its own again. They never leave the browser.

import { carriedBytes } from "../host/onefile";
import type { Form } from "../protocol/generated";
import type { DataFile, Files } from "./client";

/** Older files are forgotten once the newer ones come to this many bytes. */
const room = 128 * 2 ** 20;

function carriedFile(prefix: string): DataFile | undefined {
  const [name, bytes] = [carriedBytes(`${prefix}name`), carriedBytes(`${prefix}data`)];
  return name && bytes && { name: new TextDecoder().decode(name), bytes };
}

export class FileStore {
  /** Those in use. It is replaced, never changed. */
  files: Files = { data: carriedFile(""), test: carriedFile("test") };
  readonly #byPrint = new Map<string, DataFile>();

  /** Puts a file to use. */
  put(role: keyof Files, file: DataFile | undefined, fingerprint: string): void {
    if (!file || file === this.files[role]) return;
    this.files = { ...this.files, [role]: file };
    this.#byPrint.delete(fingerprint);
    this.#byPrint.set(fingerprint, file);
    let size = 0;
    for (const [key, { bytes }] of [...this.#byPrint].reverse()) {
      if (size > room) this.#byPrint.delete(key);
      size += bytes.length;
    }
  }

  /** Puts to use the file that a form waits for, and tells whether it was there. */
  supply({ wantsTest, wantedPrint }: Form): boolean {
    const before = this.files;
    this.put(wantsTest ? "test" : "data", this.#byPrint.get(wantedPrint), wantedPrint);
    return this.files !== before;
  }
}
