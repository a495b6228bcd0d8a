import { mirror, swapCentreAndEdges } from "../../tables/design/mirror.ts";
import { joinOutcomes, splitOutcomes } from "../../tables/design/outcome-list.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import { sameData } from "../../tables/same-data.ts";
import type { Editor } from "../builder/editor.ts";
import { changeOutcome } from "../builder/places.ts";
import type { TableStore } from "../builder/table-store.ts";
import { Pages } from "../pages.ts";
import type { Panel } from "../screen.ts";
import { say } from "../words.ts";
import { outcomeRows, ROWS_A_PAGE } from "./tab.ts";

declare module "../templates.ts" {
  interface Views {
    "programmes/moods": ReturnType<typeof moodsView>;
  }
}

type Tables = ReturnType<TableStore["tables"]>;

export function hasMoods(design: Design): boolean {
  return outcomesOf(design).some((each) => drawsOn(each) || each.moods?.length);
}

/** What follows an outcome in the same draw: a list of its own, or another table. */
export function moodsTab(editor: Editor): Panel {
  const pages = new Pages(ROWS_A_PAGE);
  /** As listed, since the store may change before the user picks one. */
  let tables: Tables = [];
  return {
    template: "programmes/moods",
    view() {
      tables = editor.store.tables(editor.design);
      return moodsView(editor, pages, tables);
    },
    fields: {
      moods(field) {
        const moods = splitOutcomes(field.value);
        changeOutcome(editor, field, { moods: moods.length > 0 ? moods : undefined });
      },
      table(field) {
        const picked = field.value ? tables[Number(field.value)]?.pick() : undefined;
        const change = ({ link, img }: Outcome) => ({
          moods: undefined,
          table: picked?.table,
          link: picked?.link,
          // An image that came with a link goes with it.
          img: (link ? undefined : img) ?? picked?.img,
        });
        changeOutcome(editor, field, change, "Programmes.Step.Table");
      },
    },
    actions: {
      page: pages.turn,
      swap() {
        editor.change(swapCentreAndEdges(editor.design), "Programmes.Step.Swap");
      },
      mirror() {
        editor.change(mirror(editor.design), "Programmes.Step.Mirror");
      },
    },
  };
}

function moodsView(editor: Editor, pages: Pages, tables: Tables) {
  const rows = outcomeRows(editor, pages, (outcome) => {
    const { text, moods = [], table } = outcome;
    const draws = drawsOn(outcome);
    const chosen = draws ? tables.findIndex((each) => isDrawnOn(each, outcome)) : -1;
    const other = table
      ? say("Programmes.Moods.Carried", { name: table.name })
      : say("Programmes.Moods.Linked");
    return {
      moods: joinOutcomes(moods),
      listsMoods: !draws || moods.length > 0,
      picksTable: draws || tables.length > 0,
      moodsLabel: say("Programmes.Moods.Of", { text }),
      tableLabel: say("Programmes.Moods.ThenDraws", { text }),
      other: draws && chosen < 0 && other,
      tables: tables.map(({ name }, index) => ({ name, chosen: index === chosen })),
    };
  });
  return { id: editor.id, ...rows };
}

function drawsOn({ table, link }: Outcome): boolean {
  return table !== undefined || link?.type === "RollTable";
}

function isDrawnOn(offered: Tables[number], { table, link }: Outcome): boolean {
  if (!table) return offered.pick().link?.uuid === link?.uuid;
  return offered.name === table.name && sameData(offered.pick().table, table);
}
