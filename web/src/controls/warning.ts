import { button } from "../kit/dom";
import type { Changes } from "../protocol/form";
import type { Warning } from "../protocol/generated";

/** A warning's words, and a button for its remedy. */
export function warningOf({ text, remedy, key, value }: Warning, apply: (changes: Changes) => void): (Node | string)[] {
  return remedy ? [`${text} `, button(remedy, () => apply({ [key]: value }))] : [text];
}
