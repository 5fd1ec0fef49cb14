// "Download for offline use": the one-file Fieldlab, with the present experiment in it.

import { packFiles, type Stored } from "../engine/filestore";
import type { Session } from "../engine/session";
import { download } from "../host/assets";
import { oneFileSource } from "../host/onefile";
import { without } from "../protocol/form";
import type { Chained } from "../protocol/generated";

function toBase64(content: BlobPart): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content]));
  });
}

/** A link with the files that it needs, each cut down to the columns in use. */
async function parcel({ store, linkWorker }: Session, address: string): Promise<{ link: string; files: Stored[] }> {
  const needed = store.neededBy(address);
  linkWorker.give({ ...store.files, ...Object.fromEntries(needed.map(({ role, file }) => [role, file])) });
  const answer = linkWorker.call("handOn", { link: address });
  linkWorker.give(store.files);
  const { value, bytes } = await answer;
  const pairs = new URLSearchParams(value.link);
  const tables: Stored[] = [
    { role: "data", key: pairs.get("fingerprint") ?? "", file: { name: value.name, bytes: bytes.subarray(0, value.dataBytes) } },
    { role: "test", key: pairs.get("testfingerprint") ?? "", file: { name: value.testName, bytes: bytes.subarray(value.dataBytes) } },
  ];
  return { link: value.link, files: [...tables.filter(({ file }) => file.name), ...needed.filter(({ role }) => role === "model")] };
}

/** What the file is to carry for a link, and for every lesson of its chain. */
async function contents(session: Session, address: string, chain: Chained[]): Promise<Record<string, BlobPart>> {
  const [own, lessons] = await Promise.all([
    parcel(session, without(address, "chain")),
    Promise.all(chain.map(({ link }) => parcel(session, link))),
  ]);
  let { link } = own;
  if (lessons.length > 0) {
    const { value } = await session.linkWorker.call("chain", { links: lessons.map((lesson) => lesson.link).join("\n") });
    link += `&chain=${new URLSearchParams(value.link).get("chain")}`;
  }
  const files = new Map([own, ...lessons].flatMap(({ files }) => files.map((stored) => [stored.key, stored])));
  return { link, ...packFiles([...files.values()]) };
}

export async function offlineCopy(
  session: Session,
  link: string,
  chain: Chained[],
  cancel: AbortSignal,
  progress: (share: number) => void,
): Promise<string> {
  const parts = await contents(session, link, chain);
  const expected = ((DOWNLOAD_BYTES.worker + DOWNLOAD_BYTES.view) * 4) / 3;
  let page = oneFileSource() ?? new TextDecoder().decode(await download("fieldlab.html", (size) => progress(size / expected), cancel));
  // Base64 keeps whatever the user wrote from being read as HTML.
  for (const [name, content] of Object.entries(parts)) {
    const marker = page.indexOf(`id="carried-${name}"`);
    if (marker < 0) throw new Error("fieldlab.html is not the one-file Fieldlab");
    const start = page.indexOf(">", marker) + 1;
    page = page.slice(0, start) + (await toBase64(content)) + page.slice(page.indexOf("<", start));
  }
  return page;
}
