const words = (text) => text.trim().split(/\s+/);

/** The plain HTML elements of `ALLOWED_HTML_TAGS`. (T: common/constants) */
const tags = new Set(
  words(`a abbr address article aside audio b blockquote br button caption cite code col colgroup
    datalist dd del details dfn div dl dt em enriched-content fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr i img input ins kbd label legend li main mark menu meter nav ol
    optgroup option output p pre progress q s samp section select small span strong sub summary sup
    table tbody td textarea tfoot th thead time tr u ul var`),
);

/** (T: common/constants, `ALLOWED_HTML_ATTRIBUTES`) */
const anywhere =
  /^(class|id|title|style|draggable|tabindex|dir|hidden|inert|role|lang|(data|aria)-.*)$/;
const attributes = {
  a: words("href name target rel"),
  button: words("disabled name type value"),
  details: ["open"],
  "enriched-content": ["enricher"],
  fieldset: ["disabled"],
  img: words("alt src width height"),
  input: words("checked disabled list max min name placeholder readonly required step type value"),
  label: ["for"],
  meter: words("value min max low high optimum"),
  ol: words("reversed start type"),
  option: words("disabled selected label value"),
  output: words("for name"),
  progress: words("max value"),
  select: words("name disabled multiple size required"),
  td: words("colspan rowspan headers"),
  textarea: words("rows cols disabled name readonly required"),
  th: words("abbr colspan rowspan headers scope"),
};

/** An inert holder: nothing in it loads or runs. */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

/** Also respells entities, as a round trip through any parser does. */
export function cleanHTML(html) {
  const template = parse(html);
  for (const element of template.content.querySelectorAll("*")) {
    const tag = element.localName;
    if (tag === "script" || tag === "style") element.remove();
    else if (!tags.has(tag)) element.replaceWith(...element.childNodes);
    for (const name of element.getAttributeNames()) {
      if (!anywhere.test(name) && !attributes[tag]?.includes(name)) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

/** (T: common/utils/helpers) */
export const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (sign) => entities[sign]);

/** The one element that `html` describes. */
export const element = (html) => document.adoptNode(parse(html).content.firstElementChild);

export function button(label, onClick) {
  const made = element(`<button type="button">${escapeHTML(label)}</button>`);
  made.addEventListener("click", onClick);
  return made;
}
