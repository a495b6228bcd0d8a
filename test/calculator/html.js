import Handlebars from "handlebars";
import { compileTemplates, render } from "../../src/ui/templates.ts";

compileTemplates(Handlebars);

export { render };

/** What a reader sees of some HTML of ours, on one line. */
export function textOf(html) {
  return html
    .replace(/<\/(?:p|div|t[dh])>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&#x(\w+);/g, (_, code) => String.fromCodePoint(parseInt(code, 16)))
    .replace(/&(lt|gt|nbsp);/g, (_, name) => ({ lt: "<", gt: ">", nbsp: " " })[name])
    .replace(/\s+/g, " ")
    .trim();
}
