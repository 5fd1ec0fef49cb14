// The experiment in hand: links go to the link worker, forms come back, and the lanes follow.

import { Address } from "../host/address";
import { carriedBytes } from "../host/onefile";
import type { Bytes } from "../kit/bytes";
import { messageOf } from "../kit/dom";
import { dismiss, dismissOutdated, notify } from "../kit/notices";
import { coalesced, Signal } from "../kit/signal";
import { type Changes, encode, without } from "../protocol/form";
import type { AttachReply, Form, Refusal } from "../protocol/generated";
import { AddressWriter, autoplays } from "./addresswriter";
import { type DataFile, type Files, Gone, WorkerClient } from "./client";
import { Clock } from "./clock";
import { FileStore, type Model } from "./filestore";
import { Runner } from "./runner";

export interface Opened {
  form: Form;
  previous: Form | undefined;
  /** The target's snapshot, or no bytes if it is as before. */
  target: Bytes;
  /** Whether this is a new link, rather than a change to the last. */
  fresh: boolean;
}

/** Where a run was left. */
interface Bookmark {
  sample: number;
  playing: boolean;
  ended: boolean;
}

interface Wanted {
  link?: string | undefined;
  changes: Changes;
  /** Names the entry that it adds to the history. With none it takes the place of the present one. */
  label: string;
  bookmark?: Bookmark | undefined;
  /** What was changed unasked in making the link. */
  remarks?: string[];
}

export class Session {
  readonly linkWorker = new WorkerClient();
  readonly clock = new Clock();
  /** Another link has been asked for, and is not yet read. */
  readonly asked = new Signal<string>();
  readonly opened = new Signal<Opened>();
  readonly refused = new Signal<Refusal>();
  /** The link is being read, or has been. */
  readonly changed = new Signal();
  readonly runnerAdded = new Signal<[lane: string, runner: Runner]>();
  form: Form | undefined;
  readonly store = new FileStore();
  readonly #address = new Address((link) => this.#open(link, ""));
  readonly #writer = new AddressWriter(this.#address, this.clock);
  #wanted: Wanted = { changes: {}, label: "" };
  /** The visit that is on screen, and where each of the others was left, for Back and Forward. */
  #visit = "";
  readonly #bookmarks = new Map<string, Bookmark>();
  /** For each value of a lane's choices, the last link that had it. */
  readonly #earlier = new Map<string, string>();
  readonly #spare: Runner[] = [];
  #reading = false;
  #lastRead: Wanted | undefined;

  constructor() {
    this.linkWorker.replaced.on(() => this.linkWorker.give(this.store.files));
    // A page that carries a model and no link, as a notebook's does, opens with that model.
    const carried = carriedBytes("link") ? undefined : this.store.model(this.store.models[0]);
    this.linkWorker.give(this.store.files);
    if (carried) this.loadModel(carried).catch((error) => notify("edit", "error", messageOf(error)));
    else this.#open(this.#address.read(), "");
  }

  /** Starts workers for the first link's lanes, which then need not wait until the link worker has read it. */
  expectLanes(count: number): void {
    while (this.#spare.length + this.clock.runners.size < count) this.#spare.push(new Runner());
  }

  get busy(): boolean {
    return this.#reading || this.#wanted.link !== undefined || Object.keys(this.#wanted.changes).length > 0;
  }

  /** The model that the link goes on from, if it is at hand. */
  get model(): Model | undefined {
    return this.store.model(this.form?.values.resume);
  }

  /** Opens a link that learns from files which the link worker has just read, perhaps going on from a model. */
  openWithFiles({ link, remarks, fingerprint, testFingerprint }: AttachReply, { data, test }: Files, model?: Model): void {
    this.store.put("data", data, fingerprint);
    this.store.put("test", test, testFingerprint);
    this.linkWorker.give(this.store.files, true);
    this.#address.begin();
    this.store.put("model", model, resumeOf(link));
    // A link that has waited for its table may still wait for its model.
    const resumes = model || (this.form?.wanted && !this.model);
    this.#open(resumes ? link : without(link, "resume"), "data", remarks);
  }

  /** Opens a link from its start. With a label, it gets its own entry in the history. */
  open(link: string, label = ""): void {
    this.#address.begin();
    this.#open(link, label);
  }

  #open(link: string, label: string, remarks: string[] = []): void {
    const { goal, total, playing } = this.clock;
    if (this.form && this.#visit) this.#bookmarks.set(this.#visit, { sample: goal, playing, ended: goal >= total });
    this.#writer.stop();
    this.#wanted = { link, changes: {}, label, remarks, bookmark: this.#bookmarks.get(this.#address.visit) };
    this.asked.emit(link);
    this.#read();
  }

  /** Changes settings, and replays to the present sample. Changes that pile up are made as one. */
  edit(changes: Changes): void {
    if (this.form?.wanted && this.#wanted.link === undefined) return;
    Object.assign(this.#wanted.changes, changes);
    if (this.#wanted.link === undefined) this.#wanted.label = Object.keys(this.#wanted.changes).join();
    this.#read();
  }

  /**
   * Puts a search's answer in place of the link that asked for it.
   * It tells whether that was done: the user may have moved on.
   */
  async answer(changes: Changes, cancel: AbortSignal): Promise<boolean> {
    const idle = (): Promise<void> => this.changed.until(() => !this.busy);
    await idle();
    if (cancel.aborted) return false;
    const label = "search";
    const wanted = { changes: { ...changes }, label };
    this.#wanted = wanted;
    this.#read();
    await idle();
    return this.#lastRead === wanted && wanted.label === label;
  }

  async loadModel({ name, bytes }: DataFile): Promise<void> {
    const { link = "", wanted } = this.form ?? {};
    const { value } = await this.linkWorker.call("model", { name, link: wanted ? link : without(link, "resume") }, bytes);
    this.store.put("model", { name, bytes, cautions: [], frozen: value.frozen }, resumeOf(value.link));
    this.open(value.link, "model");
  }

  readonly #read = coalesced(async () => {
    const wanted = this.#wanted;
    const { link, changes } = wanted;
    if (link === undefined && Object.keys(changes).length === 0) return;
    // Changes wait for the link that they are changes to.
    this.#wanted = link === undefined ? { changes: {}, label: "" } : { changes, label: Object.keys(changes).join() };
    this.#lastRead = wanted;
    this.#reading = true;
    this.changed.emit();
    try {
      this.linkWorker.give(this.store.files);
      const args = {
        link: link ?? this.form?.link ?? "",
        changes: link === undefined ? encode(changes) : "",
        earlier: Object.entries(changes).flatMap(([key, value]) => this.#earlier.get(`${key}=${value}`) ?? [])[0] ?? "",
        saved: new TextDecoder().decode(carriedBytes("link")),
        models: this.store.models,
        known: this.form?.problem.identity ?? "",
      };
      const { value, bytes } = await this.linkWorker.call("open", args);
      const { refusal, ...form } = value;
      form.remarks.push(...(wanted.remarks ?? []));
      dismiss("edit");
      if (refusal) this.refused.emit(refusal);
      // The user has gone elsewhere meanwhile, and that link's entry must not be overwritten.
      else if (this.#wanted.link === undefined && this.store.supply(form)) this.#wanted = { ...wanted, link: form.link };
      else if (this.#wanted.link === undefined) {
        this.#writer.stop();
        this.#follow(form, bytes, wanted);
        // A bad link stays in the address bar, where it can be mended.
        if (form.faults.length === 0) this.#writer.write(form, wanted.label, link === undefined);
      }
    } catch (error) {
      if (!(error instanceof Gone)) notify("edit", "error", `Not changed. ${messageOf(error)}`);
      else if (this.linkWorker.alive) this.#wanted = { ...wanted, changes: { ...changes, ...this.#wanted.changes } };
    }
    this.#reading = false;
    if (this.busy) this.#read();
    this.changed.emit();
  });

  #follow(form: Form, target: Bytes, { link, bookmark }: Wanted): void {
    const { clock, form: previous } = this;
    const fresh = link !== undefined;
    if (fresh || !previous || runsOf(form) !== runsOf(previous)) dismissOutdated();
    if (this.#visit !== this.#address.visit) this.#earlier.clear();
    this.#visit = this.#address.visit;
    for (const { key, kind, value } of form.lanes.flatMap(({ learner, controls }) => [learner, ...controls]))
      if (kind === "choice" || kind === "switch") this.#earlier.set(`${key}=${value}`, form.link);
    const wasAtEnd = clock.goal >= clock.total;
    this.form = form;
    // A control that has been moved again meanwhile must not spring back, or a held key would lose its presses.
    for (const control of [...form.controls, ...form.lanes.flatMap((lane) => lane.controls)])
      control.value = this.#wanted.changes[control.key] || control.value;
    clock.total = Number(form.values.samples);
    clock.speed = form.values.speed === "max" ? Infinity : Number(form.values.speed);
    clock.first = form.wanted ? 0 : Number.parseInt(form.values.resume || "0", 10);
    this.opened.emit({ form, previous, target, fresh });

    for (const [id, runner] of clock.runners) {
      if (form.lanes.some((lane) => lane.id === id)) continue;
      runner.close();
      clock.runners.delete(id);
    }
    const restarted = this.startLanes(form);
    for (const runner of this.#spare.splice(0)) runner.close();
    if (bookmark && !form.wanted) {
      clock.playing = bookmark.playing || (bookmark.ended && bookmark.sample < clock.total);
      clock.seek(bookmark.sample);
    } else if (clock.standInUntil) {
      clock.heard();
    } else if (fresh) {
      clock.playing = autoplays(form);
      clock.seek(Number(form.values.at));
    } else if (restarted) {
      clock.playing ||= wasAtEnd && clock.goal < clock.total;
      clock.seek(clock.goal);
    }
  }

  /** Gives each of a form's lanes its run, and tells whether any has had to start again. */
  startLanes(form: Form): boolean {
    let restarted = false;
    for (const { id, identity } of form.lanes) {
      const runner = this.clock.runners.get(id) ?? this.#addRunner(id);
      const task = {
        link: identity,
        lane: id,
        seed: Number(form.values.seed),
        seekable: true,
        file: this.fileFor(form),
        model: this.model?.bytes,
      };
      runner.look(form.problem.outputs > 1 ? form.viewKeys : "");
      if (runner.task?.link === task.link && runner.task.file === task.file && runner.task.model === task.model) continue;
      runner.start(task);
      restarted = true;
    }
    return restarted;
  }

  /** The files at hand, if the link needs one that it does not carry. */
  fileFor({ problem, values }: Form): Files | undefined {
    return (problem.rows && !values.data) || values.testfile ? this.store.files : undefined;
  }

  #addRunner(id: string): Runner {
    const runner = this.#spare.shift() ?? new Runner();
    this.clock.runners.set(id, runner);
    runner.moved.on(() => this.clock.heard());
    this.runnerAdded.emit([id, runner]);
    return runner;
  }
}

function resumeOf(link: string): string {
  return new URLSearchParams(link).get("resume") ?? "";
}

/** Changes when any result does. */
function runsOf({ lanes, values }: Form): string {
  return `${lanes.map((lane) => lane.identity)} ${values.runs}`;
}
