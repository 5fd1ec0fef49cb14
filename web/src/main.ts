// The first script. It paints the controls, and then fetches the rest.

import { compiled } from "./host/assets";
import { giveUp } from "./host/obstacle";
import { rememberOneFile } from "./host/onefile";
import { messageOf } from "./kit/dom";
import { failure } from "./kit/notices";
import { Page } from "./stage/page";

rememberOneFile();
// The view takes longer to start, so it comes first, unless the link turns it off or a frame may never be seen.
const pictured = !/panels=none/.test(location.href) && (window === parent || /play=slide/.test(location.href));
// The line is not left idle while the page is built. The view and the workers report their own failures.
if (pictured) compiled("view").catch(() => {});
compiled("worker").catch(() => {});
const page = new Page(FIRST_FORM);
const app = import("./app").then(({ start }) => start(page, pictured));
app.catch((error: unknown) =>
  giveUp(`Fieldlab could not start: ${messageOf(error)}. Check the connection and reload; the site may also have been updated.`),
);

window.fieldlab = { result: () => Promise.race([failure, app.then((started) => started.result())]) };
