// What an address asks for, as far as that can be told before the link worker has arrived.

/** The pairs of a link or an address, without its version and the keys that mail and social sites add. */
export function pairsOf(link: string): Map<string, string> {
  const pairs = new URLSearchParams(link.replace(/^[?#]/, "").replace("#", "&").replaceAll("+", "%2B"));
  return new Map([...pairs].filter(([key, value]) => !/^(utm_.*|fbclid|gclid)$/.test(key) && `${key}=${value}` !== "v=1"));
}

/** Whether a link is the opening experiment: bare, or as the address bar then spells it. */
export function isOpening(link: string): boolean {
  const pairs = String([...pairsOf(link)]);
  return pairs === "" || pairs === String([...pairsOf(FIRST_FORM.link)]);
}
