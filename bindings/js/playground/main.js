// Shows one scene at a time, beside the marked lines of its source.

import { Input } from "./input.js";
import { clear, WIDTH } from "./paint.js";

/**
 * @typedef {object} Stage
 * @property {Input} input
 * @property {(text: string) => void} status
 * @property {(label: string, names: string[], chosen: string, use: (name: string) => void) => void} choice
 * @property {(label: string, attributes: object, use: (input: HTMLInputElement) => void) => void} field
 */

const SCENES = {
  shapes: "Two shapes",
  steer: "Steer",
  platformer: "Platformer",
  swarm: "Swarm",
  level: "Your level",
};
const STEP_MS = 1000 / 60;
const TOKENS =
  /(?<comment>\/\/.*)|(?<string>"[^"]*")|(?<keyword>\b(?:const|let|new|for|of|if|else|await|return)\b)|(?<number>\b\d[\d.]*)|(?<call>\w+(?=\())|\w+|\W/g;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const input = new Input(canvas);

function addControl(label, control) {
  const holder = element("label", { textContent: label });
  holder.append(control);
  byId("controls").append(holder);
}

/** @type {Stage} */
const stage = {
  input,
  status(text) {
    if (byId("status").textContent !== text) byId("status").textContent = text;
  },
  choice(label, names, chosen, use) {
    const select = element("select", { onchange: () => use(select.value) });
    select.append(...names.map((name) => new Option(name, name, false, name === chosen)));
    addControl(label, select);
  },
  field(label, attributes, use) {
    const field = element("input", { ...attributes, oninput: () => use(field) });
    addControl(label, field);
  },
};

function showSource(text) {
  const regions = [...text.matchAll(/^( *)\/\/ #region\n([\s\S]*?)^ *\/\/ #endregion/gm)];
  const parts = regions.map(([, indent, code]) => code.replace(new RegExp(`^${indent}`, "gm"), ""));
  const tokens = [...parts.join("\n").trimEnd().matchAll(TOKENS)].map((token) => {
    const className = Object.keys(token.groups ?? {}).find((kind) => token.groups?.[kind]);
    return className ? element("span", { className, textContent: token[0] }) : token[0];
  });
  byId("source").replaceChildren(...tokens);
}

let running;
const chosen = () => Object.keys(SCENES).find((id) => location.hash === `#${id}`) ?? "shapes";

async function open() {
  const id = chosen();
  const url = `./scenes/${id}.js`;
  const [scene, source] = await Promise.all([import(url), fetch(url).then((it) => it.text())]);
  if (id !== chosen()) return;
  for (const link of links) link.ariaCurrent = link.hash === `#${id}` ? "page" : null;
  byId("title").textContent = scene.title;
  byId("hint").textContent = scene.hint;
  byId("controls").replaceChildren();
  byId("pad").replaceChildren(...(scene.pad ?? []).map((action) => input.button(action)));
  showSource(source);
  running = scene.start(stage);
  running.step();
  document.body.dataset.scene = id;
}

let [lastTime, owed] = [0, 0];

function frame(time) {
  requestAnimationFrame(frame);
  owed = Math.min(owed + time - lastTime, 3 * STEP_MS);
  lastTime = time;
  if (!running) return;
  // Half a step of slack keeps a 60 Hz display at one step a frame.
  for (; owed > STEP_MS / 2; owed -= STEP_MS) {
    running.step();
    input.endStep();
  }
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round((width * 5) / 8) });
  context.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
  clear(context);
  running.draw(context);
}

const links = Object.entries(SCENES).map(([id, textContent]) =>
  element("a", { href: `#${id}`, textContent }),
);
document.querySelector("nav")?.append(...links);
addEventListener("hashchange", open);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  history.replaceState(null, "", "#level");
  if (!running?.drop) await open();
  running.drop(files);
});
requestAnimationFrame(frame);
open();
