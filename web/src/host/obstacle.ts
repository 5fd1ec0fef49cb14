import { fail } from "../kit/notices";

/** Says that the page cannot go on. A cause in the host or the browser (boot.ts) takes the place of its symptom. */
export async function giveUp(symptom: string): Promise<void> {
  fail((await window.fieldlabObstacle?.()) || symptom);
}
