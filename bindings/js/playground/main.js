// Shows one scene at a time, beside a short program that makes the same calls.

import { byId, element } from "./dom.js";
import { Input } from "./input.js";
import { droppedFiles } from "./level/files.js";
import { clear, WIDTH } from "./paint.js";

/**
 * @typedef {object} Stage
 * @property {Input} input
 * @property {(text: string) => void} status
 * @property {(label: string, names: string[], chosen: string, use: (name: string) => void) => void} choice
 * @property {(label: string, attributes: object, use: (input: HTMLInputElement) => void) => void} field
 * @property {(label: string, use: () => void) => void} button
 * @property {(label: string, attributes: object, use: (files: File[]) => void) => void} filePicker
 * @property {(parts: { panel: Node[], notices: Node[] }) => void} show
 */

const SCENES = {
  shapes: "Two shapes",
  steer: "Steer",
  platformer: "Platformer",
  turning: "Turning",
  sight: "Sight",
  swarm: "Swarm",
  level: "Your level",
};
const STEP_MS = 1000 / 60;
const TOKENS =
  /(?<comment>\/\/.*)|(?<string>"[^"]*"|`[^`]*`)|(?<keyword>\b(?:import|from|const|let|new|for|of|if|else|await|return)\b)|(?<number>\b\d[\d.]*)|(?<call>\w+(?=\())|\w+|\W/g;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const input = new Input(canvas);
const chosen = () => Object.keys(SCENES).find((id) => location.hash === `#${id}`) ?? "shapes";

/** @param {string} id @returns {Stage} */
function stageFor(id) {
  const add = (control) => byId("controls").append(control);
  return {
    input,
    status(text) {
      if (byId("status").textContent !== text) byId("status").textContent = text;
    },
    choice(label, names, chosen, use) {
      const options = names.map((name) => new Option(name, name, false, name === chosen));
      const select = element("select", { onchange: () => use(select.value) }, ...options);
      add(element("label", {}, label, select));
    },
    field(label, attributes, use) {
      const field = element("input", { ...attributes, oninput: () => use(field) });
      add(element("label", {}, label, field));
    },
    button(label, use) {
      add(element("button", { type: "button", onclick: use }, label));
    },
    filePicker(label, attributes, use) {
      const picker = element("input", { type: "file", multiple: true, ...attributes });
      picker.onchange = () => {
        use([...picker.files]);
        // Otherwise choosing the same file again would be no change.
        picker.value = "";
      };
      add(element("label", { className: "picker" }, label, picker));
    },
    show({ panel, notices }) {
      if (id !== chosen()) return;
      // Ticking a box in a long list must not lose the place in it.
      const scrolled = byId("panel").querySelector("ul")?.scrollTop ?? 0;
      byId("panel").replaceChildren(...panel);
      byId("panel").querySelector("ul")?.scrollTo(0, scrolled);
      byId("notices").replaceChildren(...notices);
    },
  };
}

function showSource(text) {
  const tokens = [...text.matchAll(TOKENS)].map((token) => {
    const className = Object.keys(token.groups ?? {}).find((kind) => token.groups?.[kind]);
    return className ? element("span", { className }, token[0]) : token[0];
  });
  byId("source").replaceChildren(...tokens);
  byId("copy").textContent = "Copy";
}

async function copySource() {
  try {
    await navigator.clipboard.writeText(byId("source").textContent ?? "");
    byId("copy").textContent = "Copied";
  } catch {
    // Only a secure page has the clipboard.
    getSelection()?.selectAllChildren(byId("source"));
    byId("copy").textContent = "Selected: press Ctrl+C";
  }
}

let running;

async function open() {
  const id = chosen();
  const program = fetch(`programs/${id}.js`).then((it) => it.text());
  const [scene, source] = await Promise.all([import(`./scenes/${id}.js`), program]);
  if (id !== chosen()) return;
  for (const link of links) link.ariaCurrent = link.hash === `#${id}` ? "page" : null;
  byId("title").textContent = scene.title;
  byId("hint").textContent = scene.hint;
  for (const part of ["controls", "panel", "notices"]) byId(part).replaceChildren();
  byId("pad").replaceChildren(...(scene.pad ?? []).map((action) => input.button(action)));
  showSource(source);
  running = scene.start(stageFor(id));
  running.step();
  document.body.dataset.scene = id;
}

let [lastTime, backlog] = [0, 0];

function frame(time) {
  requestAnimationFrame(frame);
  backlog = Math.min(backlog + time - lastTime, 3 * STEP_MS);
  lastTime = time;
  if (!running) return;
  // Half a step of slack keeps a 60 Hz display at one step a frame.
  for (; backlog > STEP_MS / 2; backlog -= STEP_MS) {
    running.step();
    input.endStep();
  }
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round((width * 5) / 8) });
  context.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
  clear(context);
  running.draw(context);
}

const links = Object.entries(SCENES).map(([id, text]) => element("a", { href: `#${id}` }, text));
document.querySelector("nav")?.append(...links);
byId("copy").addEventListener("click", copySource);
addEventListener("hashchange", open);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  if (!event.dataTransfer?.types.includes("Files")) return;
  const [files, scene] = await Promise.all([
    droppedFiles(event.dataTransfer),
    import("./scenes/level.js"),
  ]);
  await scene.drop(files);
  location.hash = "#level";
});
requestAnimationFrame(frame);
open();
