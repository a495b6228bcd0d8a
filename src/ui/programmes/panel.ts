import type { Design } from "../../tables/design/schema.ts";
import type { ProgrammeName } from "../../tables/programmes/index.ts";
import type { Editor } from "../builder/editor.ts";
import type { Panel } from "../screen.ts";
import { isFitted } from "./fit.ts";
import { FrequencyTab } from "./frequency.ts";
import { VIEWS } from "./index.ts";
import { hasMoods, moodsTab } from "./moods.ts";

declare module "../templates.ts" {
  interface Views {
    "programmes/tabs": {
      tabs: { title: string; isShown: boolean; inUse: boolean }[];
      shown: string;
    };
  }
}

/** Moods, frequency and each programme, shown one at a time. */
export function programmesPanel(editor: Editor): Panel {
  const tabs = [
    { title: "Programmes.Moods.Title", tab: moodsTab, inUse: hasMoods },
    { title: "Programmes.Frequency.Title", tab: () => new FrequencyTab(editor), inUse: isFitted },
    ...Object.entries(VIEWS).map(([name, view]) => ({
      ...view,
      inUse: (design: Design) => design[name as ProgrammeName],
    })),
  ];
  let shown = "Programmes.Moods.Title";
  let used: readonly string[] = [];
  return {
    template: "programmes/tabs",
    panels: Object.fromEntries(tabs.map(({ title, tab }) => [title, tab(editor)])),
    view() {
      // A tab that an example or an import has just brought along is the one to look at.
      const before = used;
      used = tabs.filter(({ inUse }) => inUse(editor.design)).map(({ title }) => title);
      shown = used.findLast((title) => !before.includes(title)) ?? shown;
      return {
        shown,
        tabs: tabs.map(({ title }) => ({
          title,
          isShown: title === shown,
          inUse: used.includes(title),
        })),
      };
    },
    actions: { show: ({ dataset }) => (shown = dataset.title ?? shown) },
  };
}
