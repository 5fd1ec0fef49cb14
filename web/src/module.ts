// fieldlab.mjs: models for a page, a worker, a notebook or Node. It runs the workers'
// program on the caller's thread, and cmd/worker/module_js.go is its other half.

import "../wasm_exec.js";
import type * as api from "../fieldlab.mjs";
import { scope } from "./kit/scope";

interface Program {
  call(verb: string, first?: string | number, second?: string): string;
  answer(model: number, inputs: number, outputs: number, gradient: boolean): number;
  /** The numbers that a request and its reply pass through. */
  numbers(): Float64Array;
}

const room = 4096;
let started: Promise<Program> | undefined;

async function start(): Promise<Program> {
  const packed = atob(PROGRAM);
  const zipped = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const bytes = await new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const go = new (scope.Go as typeof Go)();
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  void go.run(instance);
  const { mem, answer, numbers } = instance.exports as { mem: WebAssembly.Memory; answer: Program["answer"]; numbers(): number };
  const address = numbers();
  let view = new Float64Array();
  return {
    answer,
    call(...args) {
      const reply = (scope.fieldlabModule as (...args: unknown[]) => { text: string; error?: string } | undefined)(...args);
      if (!reply || reply.error) throw new Error(reply?.error ?? "Fieldlab's program has stopped, perhaps for want of memory");
      return reply.text;
    },
    numbers() {
      // A view is emptied when the memory grows.
      if (view.length === 0) view = new Float64Array(mem.buffer, address, room);
      return view;
    },
  };
}

function program(): Promise<Program> {
  started ??= start();
  return started;
}

function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, and is ${shown(value)}`);
  return value;
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return value === null || value === undefined || typeof value === "boolean" ? String(value) : `of type ${typeof value}`;
}

function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value && Number.isInteger(value.length);
}

/** Copies a list to where the program reads it. A typed array would take null and "" for 0. */
function put(numbers: Float64Array, at: number, name: string, list: api.Inputs): number {
  if (!isArrayLike(list)) {
    throw new TypeError(`${name} must be a list of numbers, even of one, and is ${shown(list)}`);
  }
  if (list.length > room / 2) throw new RangeError(`${name} has ${list.length} numbers, which is more than any model takes`);
  for (let i = 0; i < list.length; i++) {
    const value = list[i];
    if (typeof value !== "number") throw new TypeError(`${name}[${i}] is ${shown(value)}, and must be a number`);
    numbers[at + i] = value;
  }
  return list.length;
}

/** Lets JSON write a typed array as a list. */
function asList(_: string, value: unknown): unknown {
  return isArrayLike(value) ? Array.from(value) : value;
}

const forgotten = new FinalizationRegistry<number>(async (handle) => (await program()).call("close", handle));

interface Description {
  handle: number;
  inputs: string[];
  outputs: string[];
  actions: number;
  classes: string[];
  /** Whether its columns are so many numbers, and no words or dates. */
  plain: boolean;
}

class Model implements api.Model {
  inputs: readonly string[] = [];
  outputs: readonly string[] = [];
  classes: readonly string[] = [];
  actions = 0;
  readonly #program: Program;
  #plain = false;
  #handle = 0;

  constructor(running: Program, description: string) {
    this.#program = running;
    this.#describe(description);
    forgotten.register(this, this.#handle, this);
    // A Proxy, such as Vue wraps a model in, has no private fields, so the methods are bound to the model itself.
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Model.prototype))) {
      if (name !== "constructor" && typeof value === "function")
        Object.defineProperty(this, name, { value: value.bind(this), configurable: true });
    }
  }

  #describe(description: string): void {
    const { handle, inputs, outputs, classes, actions, plain }: Description = JSON.parse(description);
    this.actions = actions;
    [this.#handle, this.inputs, this.outputs, this.#plain] = [handle, Object.freeze(inputs), Object.freeze(outputs), plain];
    this.classes = Object.freeze(classes);
  }

  predict(x: api.Inputs, options?: api.Options): api.Reply {
    if (!this.#plain) return this.#line({ x }, options);
    return this.#answer(put(this.#program.numbers(), 0, "x", x), -1, options);
  }

  learn(x: api.Inputs, y: api.Inputs, options?: api.Options): api.Reply {
    if (!this.#plain) return this.#line({ x, y: y ?? null }, options);
    const numbers = this.#program.numbers();
    const inputs = put(numbers, 0, "x", x);
    return this.#answer(inputs, put(numbers, inputs, "y", y), options);
  }

  act(x: ArrayLike<number>, options?: { explore?: boolean }): api.Choice {
    return this.#move({ x, explore: Boolean(options?.explore) });
  }

  step(step: api.Step): api.Choice {
    return this.#move({ ...step, action: step?.action ?? null });
  }

  #move(request: object): api.Choice {
    if (!this.actions) throw new Error("the model is no agent; make one with actions=N, or in a world such as fn=car");
    return JSON.parse(this.#program.call("line", this.#open(), JSON.stringify(request, asList)));
  }

  save(options?: { predictOnly?: boolean }): string {
    return this.#program.call("save", this.#open(), options?.predictOnly ? "predictOnly" : "");
  }

  close(): void {
    forgotten.unregister(this);
    this.#program.call("close", this.#handle);
    this.#handle = 0;
  }

  #open(): number {
    if (!this.#handle) throw new Error("the model has been closed");
    return this.#handle;
  }

  /** Words cannot pass through the numbers, so they go as a line of the stream. */
  #line(request: object, options: api.Options | undefined): api.Reply {
    const reply = this.#program.call("line", this.#open(), JSON.stringify({ ...request, gradient: Boolean(options?.gradient) }, asList));
    // A new model takes the number of its columns from its first sample.
    this.#describe(this.#program.call("describe", this.#handle));
    return JSON.parse(reply);
  }

  #answer(inputs: number, outputs: number, options: api.Options | undefined): api.Reply {
    const [running, gradient, count] = [this.#program, Boolean(options?.gradient), this.outputs.length];
    if (!running.answer(this.#open(), inputs, outputs, gradient)) running.call("refusal", 0);
    const numbers = running.numbers();
    const reply: api.Reply = { prediction: [], confidence: [] };
    if (numbers[0]) reply.doubted = true;
    for (let k = 0; k < count; k++) {
      const confidence = numbers[2 * k + 2] as number;
      reply.prediction.push(numbers[2 * k + 1] as number);
      reply.confidence.push(Number.isFinite(confidence) ? confidence : null);
    }
    if (gradient) reply.gradient = this.outputs.map((_, k) => Array.from(numbers.subarray(1 + 2 * count + k * inputs).subarray(0, inputs)));
    return reply;
  }
}

async function make<R>(verb: string, source: string): Promise<api.Model<R>> {
  const running = await program();
  return new Model(running, running.call(verb, source)) as unknown as api.Model<R>;
}

export const openModel: typeof api.openModel = async (file) => make("open", text(file, "a model file's text"));

export const newModel: typeof api.newModel = async (settings) => make("new", text(settings, "the settings"));

export const run: typeof api.run = async (link, options) => {
  const data = options?.data === undefined ? undefined : text(options.data, "the data");
  return JSON.parse((await program()).call("run", text(link, "the link"), data));
};
