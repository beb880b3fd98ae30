// The visitor's ticks against the loader's decisions, as the option `solid`.

/** @typedef {import("carom/levels").Level} Level */
/** @typedef {ReadonlyMap<string, boolean>} Ticks By the name of a layer or a part. */

/** @param {Level} level */
export const namesIn = (level) =>
  [...new Set(level.decisions.map(({ name }) => name))].filter(Boolean);

/** Whether a name is solid, or `null` if only some of it is. @param {string} name @param {Level} guessed @param {Ticks} ticks */
export function isTicked(name, guessed, ticks) {
  const outcomes = guessed.decisions.filter((it) => it.name === name).map(({ outcome }) => outcome);
  const solids = outcomes.filter((it) => it === "solid" || it === "one-way").length;
  return ticks.get(name) ?? (solids === outcomes.length || (solids === 0 ? false : null));
}

/** @param {Level} guessed @param {Ticks} ticks */
export function solidFor(guessed, ticks) {
  const names = namesIn(guessed);
  const solid = names.flatMap((name) => {
    const ticked = isTicked(name, guessed, ticks);
    if (ticked !== null) return ticked ? [name] : [];
    return guessed.solid.filter((it) => `${it.replace(/^!/, "")}/`.startsWith(`${name}/`));
  });
  const isWithin = (name) => solid.some((it) => name.startsWith(`${it}/`));
  const left = names.filter((name) => isTicked(name, guessed, ticks) === false && isWithin(name));
  return [...new Set([...solid, ...left.map((name) => `!${name}`)])];
}
