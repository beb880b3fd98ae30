// The keyboard, the mouse, touch and the buttons under the canvas, as one set of actions.

import { Vec2 } from "carom";
import { HEIGHT, WIDTH } from "./paint.js";

const KEYS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "up",
  KeyW: "up",
  ArrowDown: "down",
  KeyS: "down",
  Space: "jump",
  KeyZ: "jump",
  KeyX: "attack",
  KeyQ: "turnLeft",
  KeyE: "turnRight",
  KeyR: "restart",
};

const BUTTONS = { left: "←", right: "→", up: "↑", down: "↓", jump: "Jump", attack: "Attack" };

export class Input {
  /** In the scene's pixels. `began` is true for one step after a press. */
  pointer = { x: 0, y: 0, down: false, began: false };
  #held = new Set();
  #pressed = new Set();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    // A control keeps its keys only for a visitor who has reached it by the keyboard.
    let isTabbing = false;
    addEventListener("pointerdown", () => {
      isTabbing = false;
    });
    addEventListener("keydown", (event) => {
      isTabbing ||= event.code === "Tab";
      const action = KEYS[event.code];
      const isInControl =
        event.target instanceof Element && event.target.closest("aside, #notices");
      if (!action || (isInControl && isTabbing) || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (isInControl) canvas.focus({ preventScroll: true });
      event.preventDefault();
      if (!event.repeat) this.#press(action);
    });
    addEventListener("keyup", (event) => this.#held.delete(KEYS[event.code]));
    addEventListener("blur", () => this.#held.clear());

    const follow = (/** @type {PointerEvent} */ event) => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const share = (part, whole) => Math.min(Math.max(part / whole, 0), 1);
      this.pointer.x = share(event.clientX - left, width) * WIDTH;
      this.pointer.y = share(event.clientY - top, height) * HEIGHT;
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
      Object.assign(this.pointer, { down: true, began: true });
    });
    canvas.addEventListener("pointermove", (event) => {
      // A scene must see where a press began before it sees where it has gone.
      if (!this.pointer.began) follow(event);
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.pointer.down = false;
    });
  }

  /** @param {string} action */
  held(action) {
    return this.#held.has(action) || this.#pressed.has(action);
  }

  /** Whether it began since the last step. @param {string} action */
  pressed(action) {
    return this.#pressed.has(action);
  }

  /** @param {string} less @param {string} more */
  axis(less, more) {
    return Number(this.held(more)) - Number(this.held(less));
  }

  get direction() {
    return { x: this.axis("left", "right"), y: this.axis("up", "down") };
  }

  /** A move of at most `speed`: toward the pointer if it is down, or else by the keys. @param {Vec2} from @param {number} speed */
  steer(from, speed) {
    const wish = this.pointer.down
      ? Vec2.from(this.pointer).sub(from)
      : Vec2.from(this.direction).scale(speed);
    return wish.scale(speed / Math.max(wish.length(), speed));
  }

  endStep() {
    this.#pressed.clear();
    this.pointer.began = false;
  }

  /** A button that holds an action while it is down. @param {string} action */
  button(action) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", textContent: BUTTONS[action], ariaLabel: action });
    button.dataset.action = action;
    button.tabIndex = -1;
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      this.#press(action);
    });
    button.addEventListener("lostpointercapture", () => this.#held.delete(action));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    return button;
  }

  #press(action) {
    this.#held.add(action);
    this.#pressed.add(action);
  }
}
