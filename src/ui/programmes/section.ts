import { Refusal } from "../../refusal.ts";
import type { Work } from "../../dice/work.ts";
import { fill } from "../old-patch.ts";
import type { Editor, Section } from "../builder/section.ts";
import { reporting } from "../host.ts";
import { onActions } from "../old-panel.ts";
import { closest } from "../events.ts";
import { explain, say } from "../words.ts";
import { Background } from "../background.ts";
import { frequencyTab } from "./frequency.ts";
import { VIEWS, viewsInUse } from "./index.ts";
import { moodsTab } from "./moods.ts";
import { wholeNumberIn, type TabHost, type LiveParts, type ListedTab } from "./tab.ts";
import { render } from "../templates.ts";

/** Moods, frequency and each programme, shown one at a time. */
export function programmesSection(editor: Editor, builderId: string): Section {
  const id = `${builderId}-programme`;
  let body: HTMLElement | undefined;
  /** A control that comes with late numbers gets the focus then, unless the user has moved on. */
  let awaited: { name: string; from: unknown } | undefined;
  const host: TabHost = {
    editor,
    id,
    page: 0,
    redraw: () => {
      editor.redraw(section);
    },
    refresh: () => {
      reporting(refresh);
    },
    focus(name) {
      const control = body?.querySelector<HTMLElement>(`#${id}-${name}`);
      awaited = control ? undefined : { name, from: body?.ownerDocument.activeElement };
      control?.focus();
    },
  };
  const moods = moodsTab(host);
  const programmes = Object.values(VIEWS).map((view): ListedTab => ({
    ...view.tab(host),
    inUse: (design) => viewsInUse(design).some((used) => used.view === view),
  }));
  const tabs = [moods, frequencyTab(host), ...programmes];
  const background = new Background<LiveParts>();
  let shown = moods;
  let used: readonly ListedTab[] = [];
  /** Drawn along with the controls, so that nothing jumps while newer numbers are on their way. */
  let latest = "";

  const show = (tab: ListedTab) => {
    if (tab !== shown) {
      shown = tab;
      latest = "";
      host.page = 0;
    }
  };

  const liveElements = () => body?.querySelectorAll<HTMLElement>("[data-live]") ?? [];

  /** Fills the live parts itself, since their numbers may come long after the keystroke. */
  const refresh = () => {
    const draw = (parts: LiveParts) => {
      for (const element of liveElements()) {
        const part = parts[element.dataset.live ?? ""];
        const html = part ? render(...part) : "";
        if (element.dataset.live === "main") latest = html;
        fill(element, html);
        element.removeAttribute("aria-busy");
      }
      if (awaited && awaited.from === body?.ownerDocument.activeElement) host.focus(awaited.name);
      awaited = undefined;
    };
    const work = shown.live?.(editor.design);
    if (!work) return;
    const parts = background.run(explained(work), draw);
    if (parts) draw(parts);
    else for (const element of liveElements()) element.setAttribute("aria-busy", "true");
  };

  const section: Section = {
    id: "programmes",
    title: "Programmes.Title",
    contents: "Programmes.Contents",
    controls() {
      background.stop();
      // A tab that an example or an import has just brought along is the one to look at.
      const before = used;
      used = tabs.filter((tab) => tab.inUse(editor.design));
      show(used.findLast((tab) => !before.includes(tab)) ?? shown);
      const heads = tabs.map((tab) => ({
        title: say(tab.title),
        shown: tab === shown,
        inUse: used.includes(tab),
      }));
      const content = render(shown.template, { id, latest, ...shown.context() });
      return render("programmes/section", { id, tabs: heads, content });
    },
    live() {
      refresh();
      return undefined;
    },
    attach(element) {
      body = element;
      onActions(body, {
        ...Object.fromEntries(tabs.flatMap(({ actions = {} }) => Object.entries(actions))),
        "programme-show": ({ dataset }) => {
          used = tabs.filter((tab) => tab.inUse(editor.design));
          show(tabs[Number(dataset.index)] ?? shown);
          host.redraw();
        },
        page: ({ dataset }) => {
          if (dataset.list === "outcomes") host.page = Number(dataset.to);
          else shown.turnTo?.(Number(dataset.to));
          host.redraw();
        },
      });
      body.addEventListener("input", (event) => {
        const field = event.target as HTMLInputElement;
        reporting(() => shown.fields[field.dataset.field ?? ""]?.(field));
      });
      body.addEventListener("change", (event) => {
        const field = closest(event, "[type=number]") as HTMLInputElement | null;
        if (field) field.value = String(wholeNumberIn(field) ?? "");
      });
      body.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
        const next = closest(event, "[data-enter]")?.dataset.enter;
        if (!next) return;
        event.preventDefault();
        body?.querySelector<HTMLElement>(`[data-do="${next}"]`)?.click();
      });
    },
  };
  return section;
}

function* explained(work: Work<LiveParts>): Work<LiveParts> {
  try {
    return yield* work;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { main: ["programmes/problem", { problem: explain(error) }] };
  }
}
