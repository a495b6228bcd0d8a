import { escapeHTML, parse } from "../core/html.js";
import { onlyKnown, strict } from "../core/strict.js";
import { Roll } from "../dice/roll.js";
import { fromUuid } from "../documents/packs.js";

// (T: client/applications/ux/text-editor)

export const enrichers = [];

const fragment = (html) => parse(html).content;

/** Only text is searched, never attributes, and entities are decoded first. */
async function replaceText(root, pattern, replace) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const found = [];
    for (const match of node.data.matchAll(pattern)) found.unshift([match, await replace(match)]);
    for (const [match, replacement] of found) {
      if (!replacement) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(replacement);
    }
  }
}

async function contentLink([, uuid, label]) {
  const target = await fromUuid(uuid);
  return fragment(`<a class="content-link${target ? "" : " broken"}" draggable="true" data-link
    data-uuid="${escapeHTML(uuid)}">${escapeHTML(label || target?.name || uuid)}</a>`);
}

/** What is not a valid roll is left alone (#9959); with a command it is a button (#10557). */
async function inlineRoll([, command, formula]) {
  if (!Roll.validate(formula) || (command && !/^\/r(oll)? $/.test(command))) return null;
  const shown = escapeHTML(formula);
  if (command) return fragment(`<a class="inline-roll roll" data-formula="${shown}">${shown}</a>`);
  const { total } = await new Roll(formula).evaluate();
  return fragment(`<a class="inline-roll inline-result" data-tooltip-text="${shown}">${total}</a>`);
}

const inlinePattern = /\[\[(\/[a-z]+ )?(.*?)\]\](?!\])/gi;

export async function rollInline(html) {
  if (!html.includes("[[")) return html;
  const holder = parse(html);
  await replaceText(holder.content, inlinePattern, (match) =>
    match[1] ? null : inlineRoll(match),
  );
  return holder.innerHTML;
}

async function custom({ id, enricher, onRender }, match, options) {
  const made = await enricher(match, options);
  if (!made || !id || !onRender) return made;
  const wrapper = fragment(`<enriched-content enricher="${id}"></enriched-content>`);
  wrapper.firstChild.append(made);
  return wrapper;
}

/** The result is a string, so listeners that an enricher adds are lost. */
export async function enrichHTML(html, options = {}) {
  onlyKnown(
    "enrichHTML",
    options,
    "secrets documents links rolls embeds custom rollData relativeTo".split(" "),
  );
  const holder = parse(html);
  const root = holder.content;
  if (!options.secrets)
    root.querySelectorAll("section.secret:not(.revealed)").forEach((it) => it.remove());
  if (options.documents !== false)
    await replaceText(root, /@UUID\[([^\]]+)\](?:\{([^}]+)\})?/g, contentLink);
  if (options.rolls !== false) await replaceText(root, inlinePattern, inlineRoll);
  for (const config of options.custom === false ? [] : enrichers) {
    await replaceText(root, config.pattern, (match) => custom(config, match, options));
  }
  return holder.innerHTML;
}

customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender(this);
    }
  },
);

function getDragEventData(event) {
  try {
    return JSON.parse(event.dataTransfer.getData("text/plain"));
  } catch {
    return {};
  }
}

const implementation = strict("TextEditor.implementation", { enrichHTML, getDragEventData });
export const TextEditor = strict("TextEditor", { implementation });
