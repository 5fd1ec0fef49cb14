// The page's side of the random walk: what it shows, and what a user may do next.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const visible = (selector) => all(selector).filter((element) => element.checkVisibility() && !element.matches(":disabled"));
  const nameOf = (element) => element.name || element.ariaLabel || element.id || element.textContent;

  // All that the address should decide. Whether More or the inspector is open is not part of it.
  window.shownNow = () => [
    ...all("#stage :is(input, select), #transport input, #top :is(input, select), .arm-bar input")
      .filter((element) => !element.closest("[hidden]") && !element.matches(".amount [type=range]"))
      .map((element) => `${nameOf(element)} = ${element.type === "checkbox" ? element.checked : element.value}`),
    ...all(".slot").map(({ dataset, classList }) => `picture ${dataset.lane} ${dataset.kind} ${classList.contains("enlarged")}`),
    ...all(
      "#tagline, #counter, #lesson, #results, .figures, .about, .failure, .arm-bar, #change, [aria-pressed=true]:not(#slow, dialog *, .explanation *)",
    )
      .filter((element) => !element.closest("[hidden]"))
      .map((element) => `${element.id || element.className}: ${element.textContent || element.ariaLabel}`),
    ...["theme", "type", "zoomed", "enlarged"].map((key) => `${key} ${document.documentElement.dataset[key]}`),
  ];

  // These would make the runs long, or ask for a file.
  const costly = /^(samples|runs|speed|dims|links|sweep|against|[a-d]\.(trees|pop|hidden|units))$/;
  const slowTargets = ["data", "file", "ridge10", "car", "pole", "pendulum", "acrobot", "puddle", "multiplexer"];
  const send = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
  const pick = (list, share) => list[Math.floor(share * list.length)];
  const settings = (selector) =>
    visible(selector).filter((element) => !costly.test((element.closest(".amount")?.querySelector(".number") ?? element).name));

  // Each kind of step has the elements that it may be taken on, and uses a second share from 0 to 1.
  const steps = [
    [
      () => settings("select"),
      (select, share) => {
        const offered = [...select.options].filter(({ value }) => !slowTargets.includes(value));
        select.value = pick(offered, share).value;
        send(select, "change");
        return select.value;
      },
    ],
    [
      () => settings("[type=range]"),
      (slider, share) => {
        slider.value = Math.round(share * slider.max);
        send(slider, "input");
        return slider.value;
      },
    ],
    [
      () => settings("input.number"),
      (box, share) => {
        box.value = pick(["", "0", "0,5", "3", "nonsense"], share);
        const typed = box.value;
        send(box, "change");
        return typed;
      },
    ],
    [
      () => visible("[type=checkbox], #step, #add, .thumbnails button, .lane .head .close, .arm-routes button, #picture-bar button"),
      (button) => button.click(),
    ],
    [
      () => visible(".more, #lesson .buttons button:not(.primary)").filter((button) => !/^Hand in/.test(button.textContent)),
      (button) => button.click(),
    ],
    [
      () => visible(".slot"),
      (slot, share) => {
        const key = pick(["Enter", "+", "-", "d", "ArrowLeft", "ArrowUp", "Escape"], share);
        slot.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
        return key;
      },
    ],
  ];

  // Takes a step that three shares from 0 to 1 choose, and says what it was.
  window.takeStep = (kind, which, how) => {
    const possible = steps.filter(([elements]) => elements().length > 0);
    const [elements, act] = pick(possible, kind);
    const element = pick(elements(), which);
    return `${nameOf(element).slice(0, 40)} ${act(element, how) ?? ""}`;
  };
}
