// Starts the downloads, and then the page.

import { start } from "./app";
import { compiled, recorded } from "./host/assets";
import { giveUp } from "./host/obstacle";
import { carried, rememberOneFile } from "./host/onefile";
import { isOpening } from "./host/opening";
import { messageOf } from "./kit/dom";
import { failure } from "./kit/notices";
import { Page } from "./stage/page";

rememberOneFile();
// The view is not fetched at once if the link turns it off, or a frame may never be seen.
const pictured = !/panels=none/.test(location.href) && (window === parent || /play=slide/.test(location.href));
const opening = isOpening(location.search + location.hash) && !carried("link");
if (!opening) document.documentElement.dataset.unread = "1";
const recording = opening && pictured && !carried("worker") ? recorded() : undefined;
// The view comes first, and compiles its shaders while the learners arrive. Each reports its own failure.
if (pictured) compiled("view").catch(() => {});
compiled("worker").catch(() => {});
const app = (async () => start(new Page(FIRST_FORM), pictured, recording))();
app.catch((error: unknown) => giveUp(`Fieldlab could not start: ${messageOf(error)}.`));

window.fieldlab = { result: () => Promise.race([failure, app.then((started) => started.result())]) };
