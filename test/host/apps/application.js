import { Hooks } from "../core/hooks.js";
import { i18n } from "../core/i18n.js";
import { isPlain } from "../core/merge.js";
import { onlyKnown, strictClass } from "../core/strict.js";
import { detached } from "./detached.js";
import { buildFrame, place } from "./frame.js";

export const instances = new Map();
let lastId = 0;
let topmost = 100;

/** Arrays, such as `classes`, add up along the chain of classes. */
function combine(options, more) {
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value)) options[key] = [...(options[key] ?? []), ...value];
    else options[key] = isPlain(value) ? combine(options[key] ?? {}, value) : value;
  }
  return options;
}

/** (T: client/applications/api/application) */
export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { title: "", icon: "", resizable: false, contentClasses: [], controls: [] },
    position: { width: "auto", height: "auto" },
    actions: {},
  };

  #queue = Promise.resolve();
  element = null;
  /** The types do not promise its `content`, so a module must not read it. */
  #frame;
  minimized = false;

  constructor(options = {}) {
    const defaults = this.#chain
      .reverse()
      .filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    const all = [...defaults.map((Class) => Class.DEFAULT_OPTIONS), options];
    this.options = Object.freeze(all.reduce(combine, {}));
    this.id = this.options.id.replace("{id}", ++lastId);
    this.position = { ...this.options.position };
  }

  get #chain() {
    const chain = [this.constructor];
    while (chain.at(-1) !== ApplicationV2) chain.push(Object.getPrototypeOf(chain.at(-1)));
    return chain;
  }
  /** A hook fires once for each class that the application descends from. */
  #callHooks(prefix, ...args) {
    for (const { name } of this.#chain) Hooks.callAll(prefix + name, this, ...args);
  }
  /** Renders and closes take turns, so awaiting one from inside another never ends. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  get title() {
    return i18n.localize(this.options.window.title);
  }
  get rendered() {
    return this.element?.isConnected ?? false;
  }
  headerControls() {
    const controls = [...this.options.window.controls];
    this.#callHooks("getHeaderControls", controls);
    return controls;
  }

  render(given = {}) {
    const options = typeof given === "boolean" ? { force: given } : { ...given };
    onlyKnown("the options of a render", options, ["force", "window"]);
    return this.#inTurn(async () => {
      options.isFirstRender = !this.rendered;
      if (options.isFirstRender && !options.force) return;
      const context = {};
      const result = await this._renderHTML(context, options);
      if (options.isFirstRender) this.element = (this.#frame = buildFrame(this)).element;
      if (options.window?.title) this.#frame.title.textContent = options.window.title;
      this._replaceHTML(result, this.#frame.content, options);
      if (options.isFirstRender) {
        // An element with the same id is replaced, and its application is not told.
        document.getElementById(this.id)?.remove();
        // Without a `windowId` it opens in the main window, wherever it was asked for.
        const view = detached.windows.get(options.window?.windowId)?.window ?? window;
        view.document.body.append(this.element);
        instances.set(this.id, this);
        this.setPosition();
        await this._onFirstRender(context, options);
      }
      if (options.force) this.bringToFront();
      this.#callHooks("render", this.element, context, options);
    });
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.rendered) return;
      this.element.remove();
      this.element = null;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  setPosition(position = {}) {
    place(this.element, Object.assign(this.position, position));
    return this.position;
  }
  bringToFront() {
    this.element.style.zIndex = ++topmost;
  }
  async minimize() {
    this.minimized = true;
    this.#frame.content.style.display = "none";
  }
  async maximize() {
    this.minimized = false;
    this.#frame.content.style.display = "";
  }

  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
  async _onFirstRender() {}
  _onClose() {}
}
strictClass(ApplicationV2);
