/** The form of the bare page, filled in by the build, so that controls appear before any worker runs. */
declare const FIRST_FORM: import("./protocol/generated").Form;
/** The entries of the menu "Robots". */
declare const ROBOTS: Record<"label" | "about" | "link" | "picture", string>[];
/** Small pictures of the first few named functions, by name. */
declare const THUMBNAILS: Record<string, string>;
/** The title and the link of each lesson, by its id. */
declare const LESSONS: Record<string, { title: string; link: string }>;
/** The sizes of the two compressed programs and of the recording, in bytes. */
declare const DOWNLOAD_BYTES: Record<"worker" | "view" | "recording", number>;
/** The workers' program, gzipped and in base64. Only fieldlab.mjs has it. */
declare const PROGRAM: string;

/** Go's runtime, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
  _resume(): void;
  _scheduledTimeouts: Map<number, number>;
}

declare module "*/wasm_exec.js";

interface Window {
  /** The messages that came before the shell was ready for them. */
  fieldlabEarly?: MessageEvent[] | undefined;
  /** What in the host or the browser keeps the page from starting, in words, or nothing. */
  fieldlabObstacle?: () => Promise<string>;
  fieldlab: { result(): Promise<import("./protocol/generated").Report> };
}
