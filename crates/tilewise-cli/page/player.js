// Steps through a solution, or plays it.

import { button, conceal, create, enable, find, isShortcut } from "./elements.js";
import { ARROWS, verdict, way } from "./words.js";

/** @import { Plan } from "./plan.js" */

export class Player {
  #panel = find("#player", HTMLElement);
  #slider = find("#seek", HTMLInputElement);
  #list = find("#steps", HTMLOListElement);
  #pace = find("#pace", HTMLSelectElement);
  #play = button("#play", () => (this.playing ? this.#goTo(this.#made) : this.#start()));
  #backwards = [
    button("#first", () => this.#goTo(0)),
    button("#back", () => this.#goTo(this.#made - (this.#plan?.astray ? 0 : 1))),
  ];
  #forwards = [
    button("#next", () => this.#goTo(this.#made + 1)),
    button("#last", () => this.#goTo(Infinity)),
  ];
  /** @type {Plan | null} */
  #plan = null;
  /** @type {number | undefined} */
  #timer;
  #seek;

  /** @param {(made: number) => void} seek Makes that many of the plan's steps, and draws. */
  constructor(seek) {
    this.#seek = seek;
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    this.#panel.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!way || event.target === this.#slider || !isShortcut(event)) return;
      event.preventDefault();
      this.#goTo(this.#made + way);
    });
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLLIElement) this.#goTo([...this.#list.children].indexOf(target));
    });
  }

  get playing() {
    return this.#timer !== undefined;
  }

  get #made() {
    return this.#plan?.made ?? 0;
  }

  /** @param {Plan | null} plan */
  draw(plan) {
    const isNew = plan !== this.#plan;
    this.#plan = plan;
    conceal(this.#panel, find("#solve", HTMLElement), !plan);
    if (isNew || plan?.made === plan?.steps.length) this.pause();
    if (!plan) return;
    const { steps, made, astray } = plan;
    if (isNew) {
      find("#verdict", HTMLElement).textContent = verdict(plan);
      this.#slider.max = String(steps.length);
      this.#list.replaceChildren();
      for (const step of steps) {
        const item = this.#list.appendChild(create("li", step.label + ARROWS[step.moves[0]]));
        item.title = `Slide ${way(step)}`;
      }
    }
    this.#slider.value = String(made);
    find("#made", HTMLElement).textContent = `${made} of ${steps.length}`;
    this.#backwards.forEach((control) => enable(control, made > 0 || astray));
    this.#forwards.forEach((control) => enable(control, made < steps.length || astray));
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.#list.children[made];
    if (item instanceof HTMLElement) {
      item.setAttribute("aria-current", "step");
      this.#list.scrollTop = item.offsetTop - (this.#list.clientHeight - item.offsetHeight) / 2;
    }
  }

  pause() {
    clearTimeout(this.#timer);
    this.#setTimer(undefined);
  }

  #start() {
    this.#playFrom(this.#made === this.#plan?.steps.length ? 0 : this.#made + 1);
  }

  /** @param {number} made */
  #playFrom(made) {
    this.#setTimer(setTimeout(() => this.#playFrom(made + 1), Number(this.#pace.value)));
    this.#seek(made);
  }

  /** @param {number} made */
  #goTo(made) {
    this.pause();
    this.#seek(made);
  }

  /** @param {number | undefined} timer */
  #setTimer(timer) {
    this.#timer = timer;
    this.#play.classList.toggle("playing", this.playing);
    this.#play.setAttribute("aria-label", this.playing ? "Pause" : "Play");
  }
}
