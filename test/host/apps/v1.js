import { Hooks } from "../core/hooks.js";
import { element } from "../core/html.js";

/** All of jQuery that a module may rely on to get at an element. */
const wrapped = (node) => ({ jquery: "3.7.1", 0: node, length: 1 });

/**
 * The old kind of window, for a system's own dialogs. A render replaces all of its content, and the
 * window keeps its height until it is placed again. (T: client/appv1/api/application-v1)
 */
export class Application {
  #frame;

  get element() {
    return wrapped(this.#frame);
  }

  /** A subclass gives its markup in `html`, and may have `activateListeners(element)`. */
  render() {
    const isFirst = !this.#frame;
    this.#frame ??= document.body.appendChild(
      element(`<div class="app window-app application" style="left: 40px; top: 40px; width: 420px; z-index: 200">
        <section class="window-content"></section></div>`),
    );
    const inner = element(this.html());
    this.#frame.firstElementChild.replaceChildren(inner);
    this.activateListeners?.(inner);
    this.setPosition({ height: "auto" });
    // The first render hands over the window, and later ones only what is in it.
    for (let Class = this.constructor; Class.name; Class = Object.getPrototypeOf(Class)) {
      Hooks.callAll(`render${Class.name}`, this, wrapped(isFirst ? this.#frame : inner), {});
    }
    return this;
  }

  setPosition({ height }) {
    if (height !== "auto") throw new Error("The stand-in sizes an old window only by its content.");
    this.#frame.style.height = "";
    this.#frame.style.height = `${this.#frame.offsetHeight + 1}px`;
  }

  close() {
    this.#frame.remove();
  }
}

/** Its form's `submit` goes to `_updateObject(event, data)`. (T: client/appv1/api/form-application-v1) */
export class FormApplication extends Application {
  activateListeners(form) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this._updateObject(event, Object.fromEntries(new FormData(form)));
    });
  }
}

export class Dialog extends Application {}
