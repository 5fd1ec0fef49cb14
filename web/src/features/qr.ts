// A link's QR code: small in the Share dialog, as large as the window, or as a file.

import { save } from "../kit/dialog";
import { button, closeButton, el } from "../kit/dom";

/** A code as a path of black squares, on a white square of this size. */
interface Code {
  qr: string;
  qrSize: number;
}

/** A saved code's squares are this many pixels wide. */
const savedSquare = 16;

function drawing({ qr, qrSize }: Code): Element {
  const make = (tag: string, attributes: Record<string, string | number>): Element => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
  };
  const side = { width: savedSquare * qrSize, height: savedSquare * qrSize };
  const svg = make("svg", { viewBox: `0 0 ${qrSize} ${qrSize}`, ...side, role: "img", "aria-label": "QR code of the link" });
  svg.append(make("rect", { width: qrSize, height: qrSize, fill: "#fff" }), make("path", { d: qr, "shape-rendering": "crispEdges" }));
  return svg;
}

function savePNG({ qr, qrSize }: Code): void {
  const canvas = el("canvas", { width: savedSquare * qrSize, height: savedSquare * qrSize });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(savedSquare, savedSquare);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, qrSize, qrSize);
  pen.fillStyle = "#000";
  pen.fill(new Path2D(qr));
  canvas.toBlob((png) => png && save("fieldlab-qr.png", png, "image/png"));
}

/** Opens over the Share dialog, which stays as it is. Any click closes it. */
function enlarge(code: Code): void {
  const dialog = el(
    "dialog",
    { class: "qr-large", "aria-label": "QR code" },
    drawing(code),
    closeButton("Close", () => dialog.close()),
  );
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** Shows a code in an element, with its buttons, or hides the element if the link is too long for one. */
export function showCode(place: HTMLElement, code: Code): void {
  place.hidden = !code.qr;
  // A camera needs some whole pixels to each square, so the code grows with its link.
  const [usual, largest] = [200, 260];
  const side = code.qrSize * Math.max(3, Math.floor(usual / code.qrSize));
  place.style.setProperty("--side", `${Math.min(side, largest)}px`);
  const picture = drawing(code);
  picture.addEventListener("click", () => enlarge(code));
  place.replaceChildren(
    picture,
    el(
      "div",
      { class: "buttons" },
      button("Enlarge", () => enlarge(code), { title: "Fill the window with the code, for a room to scan" }),
      button("PNG", () => savePNG(code), { title: "Save the code as a PNG file" }),
      button("SVG", () => save("fieldlab-qr.svg", new XMLSerializer().serializeToString(drawing(code)), "image/svg+xml"), {
        title: "Save the code as an SVG file",
      }),
    ),
  );
}
