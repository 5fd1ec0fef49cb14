// The files that the user has given, so that Back finds its own again. They never leave the browser.

import { carriedBytes } from "../host/onefile";
import type { Form } from "../protocol/generated";
import type { DataFile, Files } from "./client";

/** A model that the one lane goes on from. */
export interface Model extends DataFile {
  cautions: string[];
  /** Whether it was saved for predicting only. */
  frozen: boolean;
}

/** A file, and the value by which a link knows it: its fingerprint, or for a model that of the key `resume`. */
export interface Stored {
  role: keyof Files | "model";
  key: string;
  file: DataFile | Model;
}

/** Older files are forgotten once the newer ones come to this many bytes. */
const room = 128 * 2 ** 20;

/** Writes files as a saved page carries them: an index, and their bytes one after another. */
export function packFiles(all: Stored[]): { index: string; files: Blob } {
  const index = JSON.stringify(all.map((stored) => ({ ...stored, file: { ...stored.file, bytes: stored.file.bytes.length } })));
  return { index, files: new Blob(all.map(({ file }) => file.bytes)) };
}

function carriedFiles(): Stored[] {
  const [index, bytes] = [carriedBytes("index"), carriedBytes("files")];
  if (!index || !bytes) return [];
  let end = 0;
  return (JSON.parse(new TextDecoder().decode(index)) as Stored[]).map((stored) => {
    const start = end;
    end += Number(stored.file.bytes);
    return { ...stored, file: { ...stored.file, bytes: bytes.slice(start, end) } };
  });
}

export class FileStore {
  /** Those in use. It is replaced, never changed. */
  files: Files = {};
  readonly #byKey = new Map<string, Stored>();

  constructor() {
    for (const stored of carriedFiles().reverse()) this.#keep(stored);
  }

  /** The keys of the models that are at hand. */
  get models(): string[] {
    return [...this.#byKey.values()].filter(({ role }) => role === "model").map(({ key }) => key);
  }

  model(key = ""): Model | undefined {
    return this.models.includes(key) ? (this.#byKey.get(key)?.file as Model) : undefined;
  }

  /** Keeps a file, and puts a table to use. */
  put(role: Stored["role"], file: Stored["file"] | undefined, key: string): void {
    if (!file) return;
    this.#keep({ role, key, file });
    let size = 0;
    for (const [older, { file }] of [...this.#byKey].reverse()) {
      if (size > room) this.#byKey.delete(older);
      size += file.bytes.length;
    }
  }

  #keep(stored: Stored): void {
    const { role, key, file } = stored;
    if (role !== "model" && file !== this.files[role]) this.files = { ...this.files, [role]: file };
    this.#byKey.delete(key);
    this.#byKey.set(key, stored);
  }

  /** Puts to use the file that a form waits for, and tells whether it was there. */
  supply({ wantsTest, wantedPrint }: Form): boolean {
    const before = this.files;
    if (wantedPrint) this.put(wantsTest ? "test" : "data", this.#byKey.get(wantedPrint)?.file, wantedPrint);
    return this.files !== before;
  }

  /** The files that a link needs and does not carry. It throws if one is not at hand. */
  neededBy(link: string): Stored[] {
    const pairs = new URLSearchParams(link);
    const need = (role: Stored["role"], name: string | null, key: string | null): Stored[] => {
      if (!name) return [];
      // A link that was typed has no fingerprint, and means the table in use.
      const file = key ? this.#byKey.get(key)?.file : this.files[role as keyof Files];
      if (!file) throw new Error(`${name} is not at hand. Open the link that needs it, and choose the file`);
      return [{ role, key: key ?? name, file }];
    };
    return [
      ...need("data", pairs.has("data") ? null : pairs.get("file"), pairs.get("fingerprint")),
      ...need("test", pairs.get("testfile"), pairs.get("testfingerprint")),
      ...need("model", pairs.get("resume"), pairs.get("resume")),
    ];
  }
}
