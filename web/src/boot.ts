// Runs before all else, as a plain script that an old browser can read and a sandbox can fetch.
// It keeps a host's first messages, and finds out why the page cannot start, if it cannot.

import { fail } from "./kit/notices";

const { dataset } = document.documentElement;
dataset.scripted = "1";
if (/[#?&]embed=1/.test(location.href)) dataset.embed = "1";

// A deck may speak before anything else has loaded.
window.fieldlabEarly = [];
addEventListener("message", (event) => window.fieldlabEarly?.push(event));

const oneFile = !(document.currentScript as HTMLScriptElement | null)?.src;
let forbidden = "";
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  const ours = /^(wasm-eval|eval|blob)/.test(blockedURI) || blockedURI.indexOf("/build/") >= 0;
  if (disposition === "enforce" && ours) forbidden ||= effectiveDirective.replace("-elem", "");
});

const tooOld = "This browser is too old for Fieldlab, which needs Chrome 117, Firefox 121, Safari 17 or later.";

function obstacle(): string {
  if (forbidden) {
    const policy = oneFile
      ? "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:"
      : "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
    return `This host's content security policy stops Fieldlab, by its ${forbidden}. It must allow: ${policy}.`;
  }
  if (!("DecompressionStream" in window && CSS.supports("selector(:has(a))"))) return tooOld;
  if (!("WebAssembly" in window)) return "Fieldlab needs WebAssembly, which is turned off in this browser, perhaps by a lockdown mode.";
  if (oneFile) return "";
  if (location.protocol === "file:") return "A browser will not run this page from disk. Use the one-file fieldlab.html, or a web host.";
  if (origin === "null")
    return "A sandbox keeps Fieldlab from its own files. Add allow-same-origin to the sandbox, or use the one-file fieldlab.html.";
  return "";
}

// A policy's report comes a little after the failure that it causes.
window.fieldlabObstacle = () => new Promise((resolve) => setTimeout(() => resolve(obstacle()), 100));

addEventListener(
  "error",
  ({ target, error }) => {
    if (window.fieldlab) return; // the next script has run, and speaks for itself
    const missing = target instanceof HTMLScriptElement && target.type === "module";
    if (!missing && !(error instanceof SyntaxError)) return;
    const otherwise = missing ? "Fieldlab could not download its script. Check the connection and reload." : tooOld;
    void window.fieldlabObstacle?.().then((cause) => fail(cause || otherwise));
  },
  true,
);
