// The first script. It paints the controls, and then fetches the rest.

import { messageOf } from "./dom";
import { fail, failure } from "./notices";
import { rememberOneFile } from "./onefile";
import { Page } from "./page";

rememberOneFile();
const page = new Page(FIRST_FORM);
const app = import("./app").then(({ start }) => start(page));
app.catch((error: unknown) => fail(`Fieldlab could not start: ${messageOf(error)}. Check the connection and reload.`));

window.fieldlab = { result: () => Promise.race([failure, app.then((started) => started.result())]) };
