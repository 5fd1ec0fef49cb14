// What Go's runtime takes for the global object in fieldlab.mjs. It defines process, fs
// and more there, which in a page's own global object would mislead other scripts.

export const scope: Record<string, unknown> = { Array, Date, Object, TextDecoder, TextEncoder, Uint8Array, crypto, performance };
