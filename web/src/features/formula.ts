// A formula and its domain are judged together, so one that was refused waits in its box for the other to be mended.

import type { Session } from "../engine/session";
import type { Changes } from "../protocol/form";

/** Gives a function that adds to an edit of the one what was refused of the other. */
export function pairFormulaAndDomain(session: Session): (changes: Changes) => Changes {
  let typed: Changes = {};
  session.opened.on(() => {
    typed = {};
  });
  session.refused.on(() => {
    for (const box of document.querySelectorAll<HTMLInputElement>("input[name=formula], input[name=domain]"))
      box.value = typed[box.name] ?? box.value;
  });
  return (changes) => {
    const paired = "formula" in changes || "domain" in changes;
    typed = paired ? { ...typed, ...changes } : {};
    return paired ? typed : changes;
  };
}
