import { parse } from "../core/html.js";
import { handlebars } from "../core/templates.js";

/** A new part gets back its listed scroll positions and the focus (#11511), but not the caret. */
function replacePart(old, part, { scrollable = [] }) {
  const focused = old.querySelector(":focus");
  const name = focused?.getAttribute("name");
  const focus = focused?.id ? `#${focused.id}` : name && `${focused.tagName}[name="${name}"]`;
  const within = (root, selector) => (selector === "" ? root : root.querySelector(selector));
  const scrolled = scrollable.map((selector) => [selector, within(old, selector)?.scrollTop]);
  old.replaceWith(part);
  // The id is not escaped, so it must be a valid selector as it stands.
  if (focus) part.querySelector(focus)?.focus();
  for (const [selector, top] of scrolled) within(part, selector)?.scrollTo({ top });
}

/** (T: client/applications/api/handlebars-application) */
export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    get #descriptors() {
      return this.constructor.PARTS;
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      options.parts ??= Object.keys(this.#descriptors);
    }
    async _preparePartContext(partId, context) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        if (!(id in this.#descriptors)) throw new Error(`Part "${id}" is not a template part.`);
        const { template, templates = [] } = this.#descriptors[id];
        await handlebars.loadTemplates(templates);
        const partContext = await this._preparePartContext(id, context, options);
        const { children } = parse(await handlebars.renderTemplate(template, partContext)).content;
        // (Sayshal/Calendaria#189)
        if (children.length !== 1)
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        rendered[id] = children[0];
      }
      return rendered;
    }

    _replaceHTML(rendered, content) {
      for (const [id, part] of Object.entries(rendered)) {
        part.dataset.applicationPart = id;
        const old = content.querySelector(`[data-application-part="${id}"]`);
        if (old) replacePart(old, part, this.#descriptors[id]);
        else content.append(part);
      }
    }
  };
