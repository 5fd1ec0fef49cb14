// Lists what is wrong with the page's layout as it stands: text that is cut off or
// that overlaps something, and controls or pictures that are too small to use.
window.layoutFaults = () => {
  const least = { slider: 30, control: 13, picture: 40 };
  const slack = 1.5;
  const faults = new Set();
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const name = (element) => element.name || element.ariaLabel?.slice(0, 30) || element.textContent.slice(0, 30) || element.className;
  const ruler = document.createElement("canvas").getContext("2d");
  const widthOf = (text, { fontWeight, fontSize, fontFamily }) => {
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    return ruler.measureText(text).width;
  };
  const root = document.querySelector("dialog[open]") ?? document.body;
  const things = [];

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    if (!data.trim() || element.closest("select, textarea") || !shown(element)) continue;
    const range = new Range();
    range.selectNodeContents(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      things.push({ element, what: `"${data.slice(0, 30)}"`, box: { left, right, top: top + height / 5, bottom: bottom - height / 5 } });
    }
  }

  for (const element of [...root.querySelectorAll("button, input, select, .slot")].filter(shown)) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const what = `${element.localName} ${name(element)}`;
    things.push({ element, what, box: { left, right, top, bottom } });
    const side = element.matches(".slot") ? least.picture : element.type === "checkbox" ? 0 : least.control;
    if (Math.min(width, height) < side || (element.type === "range" && width < least.slider))
      faults.add(`${what} is only ${Math.round(width)}×${Math.round(height)}`);
    const style = getComputedStyle(element);
    const room = element.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
    const arrow = 12;
    if (element.matches(".number") && widthOf(element.value, style) > room + slack) faults.add(`${what} cuts off ${element.value}`);
    const chosen = element.selectedOptions?.[0]?.text;
    if (chosen && widthOf(chosen, style) + arrow > room + slack) faults.add(`${what} cuts off ${chosen}`);
    const caption = getComputedStyle(element, "::before");
    if (element.dataset.caption && caption.content !== "none" && widthOf(element.dataset.caption, caption) > width + slack)
      faults.add(`the caption "${element.dataset.caption}" is wider than its picture`);
  }

  // What can be scrolled to, up or down, is not cut off. Only the part that shows can overlap anything.
  for (const thing of things) {
    const { element, what, box } = thing;
    let reach = { ...box };
    if (box.left < -slack || box.right > innerWidth + slack) faults.add(`${what} leaves the window`);
    for (let around = element; around !== document.documentElement; around = around.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(around);
      const edge = around.getBoundingClientRect();
      const framed = around.matches(".card, .notice, #lesson, #story");
      if ((framed || overflowX !== "visible") && (reach.left < edge.left - slack || reach.right > edge.right + slack))
        faults.add(`${what} sticks out sideways`);
      if ((framed || overflowY === "hidden") && (reach.top < edge.top - slack || reach.bottom > edge.bottom + slack))
        faults.add(`${what} sticks out above or below`);
      if (overflowY !== "visible") {
        Object.assign(box, { top: Math.max(box.top, edge.top), bottom: Math.min(box.bottom, edge.bottom) });
        reach = edge;
      }
      // The phone's drawer lies over the page on purpose.
      if (position === "fixed") {
        thing.layer = around;
        break;
      }
    }
  }

  things.forEach((a, i) => {
    for (const b of things.slice(i + 1)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (across <= slack || down <= slack || a.layer !== b.layer || a.element.contains(b.element) || b.element.contains(a.element))
        continue;
      // An interval's two ends share one track.
      if (!a.element.closest(".track")?.contains(b.element)) faults.add(`${a.what} overlaps ${b.what}`);
    }
  });
  return [...faults];
};
