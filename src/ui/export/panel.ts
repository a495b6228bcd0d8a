import { attempt, Refusal } from "../../refusal.ts";
import { referencesIn } from "../../tables/draw/find-tables.ts";
import { isLayout, layOut } from "../../tables/draw/layout.ts";
import { checkDesign } from "../../tables/draw/problems.ts";
import { gatherSet } from "../../tables/save/gather.ts";
import { formatTable } from "../../tables/write/format-table.ts";
import type { Editor } from "../builder/editor.ts";
import { host } from "../host.ts";
import type { Panel } from "../screen.ts";
import { render } from "../templates.ts";
import { explain, say } from "../words.ts";
import { formatActions, formatsView, type ExportSource } from "./files.ts";
import { copyLink } from "./link.ts";
import { handoutOf, layOutForPrint } from "./print.ts";

declare module "../templates.ts" {
  interface Views {
    "export/controls": ReturnType<typeof exportView>;
  }
}

export function exportPanel(editor: Editor): Panel {
  const source: ExportSource = {
    name: () => editor.design.name,
    async gather() {
      const { design, called } = editor;
      await called.load(design);
      const { table, find } = called.around(design);
      return gatherSet([table], find);
    },
    write: ([design, ...tables], format) => formatTable(design, format, { tables }),
  };
  return {
    template: "export/controls",
    view: () => exportView(editor),
    actions: {
      ...formatActions(source),
      link: () => copyLink(host().pageAddress() ?? "", source),
      async journal() {
        const html = render("export/handout", handoutOf(editor));
        await editor.store.saveJournal?.(editor.design.name || say("Table.Untitled"), html);
      },
      print({ ownerDocument }) {
        layOutForPrint(ownerDocument, editor);
        ownerDocument.defaultView?.print();
      },
    },
  };
}

function exportView({ design, store, called }: Editor) {
  const flat = attempt(() => {
    checkDesign(design);
    return layOut(design).rows.some(({ next }) => isLayout(next));
  });
  return {
    problem: flat instanceof Refusal && explain(flat),
    link: host().pageAddress() !== undefined,
    formats: formatsView(),
    flat: flat === true,
    calls: referencesIn(design).length > 0 && called.around(design).reached.length > 1,
    journal: store.saveJournal !== undefined,
  };
}
