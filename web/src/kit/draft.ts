/** Work in a dialog, kept for when the dialog is opened again on the same original. */
export class Draft<Value> {
  #original = "";
  #value: Value | undefined;

  /** Gives the work that was begun on this original, or else the original. */
  resume(original: Value): Value {
    const text = JSON.stringify(original);
    if (text !== this.#original) this.#value = undefined;
    this.#original = text;
    return this.#value ?? original;
  }

  keep(value: Value | undefined): void {
    this.#value = value;
  }
}
