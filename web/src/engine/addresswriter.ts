// Decides what the address says: the experiment, and the sample at which its run rests.

import type { Address } from "../host/address";
import { searches, without } from "../protocol/form";
import type { Form } from "../protocol/generated";
import type { Clock } from "./clock";

/** Whether a link's run starts by itself. */
export function autoplays({ values, given, wanted }: Form): boolean {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches && !given.includes("play");
  return values.play === "1" && !calm && !wanted;
}

export class AddressWriter {
  readonly #address: Address;
  readonly #clock: Clock;
  /** The form whose sample is being followed, its link without a sample, and all that was last written. */
  #form: Form | undefined;
  #link = "";
  #written = "";

  constructor(address: Address, clock: Clock) {
    this.#address = address;
    this.#clock = clock;
    clock.changed.on(() => {
      if (!this.#form || clock.recording || this.#written === this.#withSample(this.#form)) return;
      this.#written = this.#withSample(this.#form);
      address.amend(this.#written);
    });
  }

  /** Leaves the address alone until the next form is written. */
  stop(): void {
    this.#form = undefined;
  }

  /** With a label it may add an entry to the history. No edit leaves one that asks for a search, or Back would search again. */
  write(form: Form, label: string, edited: boolean): void {
    const before = edited ? this.#link : "";
    [this.#form, this.#link] = [form, without(form.link, "at", ...(edited ? searches : []))];
    const inPlace = this.#link === before || without(before, ...searches) !== before;
    this.#written = this.#withSample(form);
    this.#address.write(this.#written, inPlace ? "" : label);
  }

  #withSample(form: Form): string {
    const { goal, total, playing } = this.#clock;
    const given = form.link.match(/&at=\d+/)?.[0] ?? "";
    // A frame has no address bar.
    if (window !== parent || form.wanted) return this.#link + given;
    if (playing) return this.#link + (form.values.play === "1" ? given : "");
    const restsAt = autoplays(form) ? total : 0;
    return goal === restsAt && !given ? this.#link : `${this.#link.replace("&play=1", "")}&at=${goal}`;
  }
}
