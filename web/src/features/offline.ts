// "Download for offline use": the one-file Fieldlab, with the present experiment in it.

import type { WorkerClient } from "../engine/client";
import { download } from "../host/assets";
import { oneFileSource } from "../host/onefile";

function toBase64(content: BlobPart): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content]));
  });
}

export async function offlineCopy(
  worker: WorkerClient,
  address: string,
  cancel: AbortSignal,
  progress: (share: number) => void,
): Promise<string> {
  const expected = ((DOWNLOAD_BYTES.worker + DOWNLOAD_BYTES.view) * 4) / 3;
  let page = oneFileSource() ?? new TextDecoder().decode(await download("fieldlab.html", (size) => progress(size / expected), cancel));
  // Base64 keeps whatever the user wrote from being read as HTML.
  const { value, bytes } = await worker.call("handOn", { link: address });
  const [data, testdata] = [bytes.subarray(0, value.dataBytes), bytes.subarray(value.dataBytes)];
  const parts = { link: value.link, name: value.name, data, testname: value.testName, testdata };
  for (const [name, content = ""] of Object.entries(parts)) {
    const marker = page.indexOf(`id="carried-${name}"`);
    if (marker < 0) throw new Error("fieldlab.html is not the one-file Fieldlab");
    const start = page.indexOf(">", marker) + 1;
    page = page.slice(0, start) + (await toBase64(content)) + page.slice(page.indexOf("<", start));
  }
  return page;
}
