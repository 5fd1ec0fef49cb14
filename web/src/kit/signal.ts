/** Something that happens, with a value, for any number of listeners. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  on(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }

  /** Waits until a condition holds, looking again whenever the signal comes. */
  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const look = (): void => {
        if (!holds()) return;
        off();
        resolve();
      };
      const off = this.on(look);
      look();
    });
  }
}

/** Wraps a task so that one run of it is under way at most, and one more follows if it was asked for meanwhile. */
export function coalesced(task: () => Promise<void>): () => void {
  let running = false;
  let again = false;
  const start = (): void => {
    again = running;
    if (running) return;
    running = true;
    void task().finally(() => {
      running = false;
      if (again) start();
    });
  };
  return start;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
