// The first script. It paints the controls, and then fetches the rest.

import { compiled } from "./host/assets";
import { giveUp } from "./host/obstacle";
import { rememberOneFile } from "./host/onefile";
import { messageOf } from "./kit/dom";
import { failure } from "./kit/notices";
import { Page } from "./stage/page";

rememberOneFile();
const page = new Page(FIRST_FORM);
// The line is not left idle while the rest of the script arrives. A worker reports a failure.
compiled("worker").catch(() => {});
const app = import("./app").then(({ start }) => start(page));
app.catch((error: unknown) =>
  giveUp(`Fieldlab could not start: ${messageOf(error)}. Check the connection and reload; the site may also have been updated.`),
);

window.fieldlab = { result: () => Promise.race([failure, app.then((started) => started.result())]) };
