// What the loader made of the level, beside the canvas.

import { element } from "../dom.js";
import { library } from "./library.js";
import { isTicked, namesIn } from "./ticks.js";

const button = (text, onclick) => element("button", { type: "button", onclick }, text);

function levelChoice() {
  const { paths, wanted } = library;
  const options = paths.map((path) => new Option(path, path, false, path === wanted));
  const select = element("select", { onchange: () => library.open(select.value) }, ...options);
  return element("label", {}, "Level", select);
}

/** @param {import("./library.js").Opened} opened */
function solidList({ guessed, ticks }) {
  const isFree = (name) => Number(isTicked(name, guessed, new Map()) === false);
  const rows = namesIn(guessed)
    .sort((a, b) => isFree(a) - isFree(b))
    .map((name) => {
      const ticked = isTicked(name, guessed, ticks);
      const box = element("input", {
        type: "checkbox",
        checked: ticked === true,
        indeterminate: ticked === null,
        onchange: () => library.setSolid(name, box.checked),
      });
      const why = guessed.decisions
        .filter((it) => it.name === name)
        .map(({ outcome, count, reason }) => `${count} ${outcome}: ${reason}`);
      return element(
        "li",
        {},
        element("label", {}, box, name),
        element("small", {}, why.join("; ")),
      );
    });
  const legend = element("legend", {}, "Solid, and what the loader decided");
  return element("fieldset", {}, legend, element("ul", {}, ...rows));
}

export function panel() {
  const { opened, paths } = library;
  const warnings = opened?.level.warnings ?? [];
  return [
    ...(paths.length > 1 ? [levelChoice()] : []),
    ...(opened ? [solidList(opened)] : []),
    element(
      "ul",
      { className: "warnings" },
      ...warnings.map(({ message }) => element("li", {}, message)),
    ),
  ];
}

/** An error or a question, which is shown over the canvas. */
export function notices() {
  const { error, offer } = library;
  const notice = (className, text, ...buttons) =>
    element("div", { className, role: "alert" }, element("p", {}, text), ...buttons);
  const open = () => button("Open it as a level", () => library.open(offer));
  const close = (text) => button(text, () => library.dismiss());
  return [
    ...(error ? [notice("error", error, close("Dismiss"))] : []),
    ...(offer
      ? [notice("question", `${offer} may not be a level.`, open(), close("Keep this level"))]
      : []),
  ];
}
