// The preview of a table: how it is read, and what each column is for.

import { choice } from "../controls/controls";
import { warningOf } from "../controls/warning";
import type { DataFile, Files } from "../engine/client";
import type { Model } from "../engine/filestore";
import type { Session } from "../engine/session";
import { closeDialogs, openDialog } from "../kit/dialog";
import { button, count, el, messageOf, setText, table } from "../kit/dom";
import type { Choice, Column, Control, PreviewReply } from "../protocol/generated";

/** Asks the user for a file. */
export type Picker = (take: (file: DataFile) => Promise<void>) => void;

const isOf = (entry: string, column: string): boolean => entry === column || entry.startsWith(`${column}=`);

export class Chooser {
  readonly #session: Session;
  readonly #files: Files;
  readonly #pick: Picker;
  readonly #link: string;
  #now: PreviewReply;
  /** Only the answer to the latest question counts. */
  #asked = 0;
  readonly #roles = el("div", { class: "chooser-roles" });
  readonly #grid = el("div", { class: "grid", tabindex: 0, role: "group", "aria-label": "The first rows" });
  readonly #settings = el("div", { class: "chooser-settings" });
  readonly #summary = el("p", { role: "status" });
  readonly #warnings = el("div", { class: "chooser-warnings" });
  readonly #notes = el("ul", { class: "help" });
  readonly #refusal = el("p", { class: "refusal", role: "alert" });
  readonly #actions = el("div", { class: "buttons" });

  constructor(session: Session, files: Files, first: PreviewReply, pick: Picker) {
    [this.#session, this.#files, this.#now, this.#pick] = [session, files, first, pick];
    this.#link = session.form?.link ?? "";
  }

  /** Uses a file that the link was waiting for at once, and shows any other. */
  async open(): Promise<void> {
    if (this.#now.expected) return this.#use(this.#session.model);
    this.#actions.append(this.#refusal, ...this.#offers());
    const { name } = this.#now;
    openDialog(name, this.#roles, this.#grid, this.#settings, this.#summary, this.#warnings, this.#notes, this.#actions);
    this.#show();
  }

  #offers(): HTMLElement[] {
    const { model } = this.#session;
    const offer = (label: string, action: () => Promise<void>, primary: boolean): HTMLElement =>
      button(label, () => void action().catch((error) => setText(this.#refusal, messageOf(error))), { class: primary && "primary" });
    if (!model) return [offer("Learn from this data", () => this.#use(), true)];
    return [
      offer("Train the model on this data", () => this.#trainOn(model), true),
      offer("Learn from this data afresh", () => this.#use(), false),
      el("span", { class: "help" }, `Learning afresh puts ${model.name} aside.`),
    ];
  }

  async #use(model?: Model, onward = false): Promise<void> {
    const request = { link: this.#link, choice: this.#now.choice };
    const { value } = await this.#session.linkWorker.call("attach", request, onward ? model?.bytes : undefined);
    closeDialogs();
    this.#session.openWithFiles(value, this.#files, model && { ...model, cautions: value.cautions });
  }

  /** Goes on from the model as it stands, with all that it has learned since it was loaded. */
  async #trainOn(model: Model): Promise<void> {
    const [runner] = this.#session.clock.runners.values();
    await this.#use({ ...model, bytes: runner ? (await runner.worker.call("save", {})).bytes : model.bytes }, true);
  }

  async #ask(wanted: Choice, test?: DataFile): Promise<void> {
    const asked = ++this.#asked;
    this.#now = { ...this.#now, choice: wanted };
    for (const action of this.#actions.querySelectorAll("button")) action.disabled = true;
    const request = { link: this.#link, choice: wanted, ...(test && { name: test.name, test: true }) };
    const { value } = await this.#session.linkWorker.call("preview", request, test?.bytes);
    if (test) this.#files.test = test;
    if (asked !== this.#asked) return;
    this.#now = value;
    this.#show();
  }

  #set(changes: Record<string, string>): void {
    const { settings, ...columns } = this.#now.choice;
    // Under another header or encoding the columns have other names.
    const renamed = "header" in changes || "encoding" in changes;
    void this.#ask({ ...(renamed ? {} : columns), settings: { ...settings, ...changes } });
  }

  #assign(name: string, role: string): void {
    const { inputs = [], outputs = [], categories = [], settings = {} } = this.#now.choice;
    const inOrder = (names: string[], add: boolean): string[] =>
      this.#now.columns.map((column) => column.name).filter((other) => (other === name ? add : names.includes(other)));
    const wanted = {
      inputs: inOrder(inputs, role === "input" || role === "category"),
      outputs: inOrder(role === "output" || role === "classes" ? [] : outputs, role.includes("output") || role === "classes"),
      categories: [...categories.filter((entry) => !isOf(entry, name)), ...(role === "category" || role === "classes" ? [name] : [])],
      settings,
    };
    if (wanted.inputs.length > 0 && wanted.outputs.length > 0) {
      void this.#ask(wanted);
      return;
    }
    this.#asked++;
    this.#now = { ...this.#now, choice: wanted, table: null, refusal: "Choose an output, and at least one input." };
    this.#show();
  }

  #role({ name, words }: Column): HTMLElement {
    const { inputs = [], outputs = [], categories = [] } = this.#now.choice;
    const use = outputs.includes(name) ? "output" : inputs.includes(name) ? "input" : "";
    // Words can only be a category or classes. Numbers may be taken for either.
    const roles = words
      ? { "": "ignore", input: "category", output: "output" }
      : { "": "ignore", input: "input", category: "category", output: "output", classes: "class output" };
    const further = !words && use !== "output" && outputs.length > 0 ? [el("option", {}, "another output")] : [];
    const options = Object.entries(roles).map(([value, label]) => el("option", { value }, label));
    const select = el("select", { "aria-label": `Use of ${name}` }, ...options, ...further);
    const coded = !words && categories.some((entry) => isOf(entry, name));
    select.value = coded ? { "": "", input: "category", output: "classes" }[use] : use;
    select.addEventListener("change", () => this.#assign(name, select.value));
    const share = this.#now.table?.importance.find(({ input }) => input === name)?.share;
    const matters = share === undefined ? [] : [el("small", { title: "How much this input matters" }, `${Math.round(100 * share)}%`)];
    return el("label", { "data-role": use }, el("span", {}, name), select, ...matters);
  }

  #setting(control: Control): HTMLElement {
    const { key, label, help, value, options } = control;
    const attributes = { name: key, "aria-label": label };
    const change = (typed: string): void => this.#set({ [key]: typed === options?.[0]?.value ? "" : typed.trim() });
    if (!options) {
      const box = el("input", { type: "text", value, placeholder: key === "header" ? "found" : "", spellcheck: "false", ...attributes });
      box.addEventListener("change", () => change(box.value));
      return el("label", { title: help }, label, box);
    }
    const widget = choice(control, attributes, key === "test" ? (picked) => this.#testOn(picked) : change);
    const file = key === "test" && this.#now.choice.settings?.testfile;
    const files = key === "test" ? [...(file ? [{ value: "given", label: file }] : []), { value: "file", label: "Another file…" }] : [];
    widget.show({ ...control, options: [...options, ...files], value: file ? "given" : value });
    return el("label", { title: help }, label, widget.element);
  }

  #testOn(picked: string): void {
    if (picked === "file") {
      this.#show();
      this.#pick((file) => this.#ask(this.#now.choice, file));
    } else this.#set({ test: picked === "auto" ? "" : picked, testfile: "", testfingerprint: "" });
  }

  #show(): void {
    const { columns, cells, controls, rows, skipped, notes, refusal, choice: wanted, table: about } = this.#now;
    const focused = document.activeElement?.ariaLabel;
    this.#roles.replaceChildren(...columns.filter(({ usable }) => usable).map((column) => this.#role(column)));
    this.#grid.replaceChildren(table([columns.map(({ name }) => name), ...cells.slice(0, columns.length > 12 ? 3 : 5)]));
    this.#settings.replaceChildren(...controls.map((control) => this.#setting(control)));
    const gaps = skipped ? `; ${count(skipped)} left out for missing values` : "";
    setText(
      this.#summary,
      refusal ? "" : `Predicts ${wanted.outputs?.join(", ")} from ${wanted.inputs?.join(", ")}: ${count(rows)} rows${gaps}.`,
    );
    // The others are about the run, and wait for it.
    const own = about?.warnings.filter(({ key }) => key === "" || controls.some((control) => control.key === key)) ?? [];
    const told = own.map((warning) => warningOf(warning, (changes) => this.#set(changes)));
    this.#warnings.replaceChildren(...(refusal ? [] : told.map((parts) => el("p", {}, ...parts))));
    this.#notes.replaceChildren(...notes.map((note) => el("li", {}, note)));
    setText(this.#refusal, refusal);
    for (const action of this.#actions.querySelectorAll("button")) action.disabled = refusal !== "";
    if (refusal) this.#refusal.append(...told.flat()); // its remedy
    const again = [...document.querySelectorAll<HTMLElement>("dialog :is(select, input)")].find(({ ariaLabel }) => ariaLabel === focused);
    again?.focus({ preventScroll: true });
  }
}
