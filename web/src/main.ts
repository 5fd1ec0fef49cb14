// The first script. It paints the controls, and then fetches the rest.

import { edits } from "./controls/controls";
import { compiled, recorded } from "./host/assets";
import { giveUp } from "./host/obstacle";
import { carried, rememberOneFile } from "./host/onefile";
import { isOpening } from "./host/opening";
import { messageOf } from "./kit/dom";
import { failure } from "./kit/notices";
import type { Changes } from "./protocol/form";
import { Page } from "./stage/page";

rememberOneFile();
// The view takes longer to start, so it comes first, unless the link turns it off or a frame may never be seen.
const pictured = !/panels=none/.test(location.href) && (window === parent || /play=slide/.test(location.href));
const opening = isOpening(location.search + location.hash) && !carried("link");
if (!opening) document.documentElement.dataset.unread = "1";
const recording = opening && pictured && !carried("worker") ? recorded() : undefined;
// The line is not left idle while the page is built. The view and the workers report their own failures.
if (pictured) compiled("view").catch(() => {});
compiled("worker").catch(() => {});
const page = new Page(FIRST_FORM);
const early: Changes = {};
const stopKeeping = edits.on((changes) => Object.assign(early, changes));
const app = import("./app").then(({ start }) => {
  const started = start(page, pictured, recording);
  stopKeeping();
  if (Object.keys(early).length > 0) edits.emit(early);
  return started;
});
app.catch((error: unknown) =>
  giveUp(`Fieldlab could not start: ${messageOf(error)}. Check the connection and reload; the site may also have been updated.`),
);

window.fieldlab = { result: () => Promise.race([failure, app.then((started) => started.result())]) };
