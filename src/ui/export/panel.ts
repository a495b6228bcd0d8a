import { attempt, Refusal } from "../../refusal.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { isLayout, layOut } from "../../tables/draw/layout.ts";
import { checkDesign } from "../../tables/draw/problems.ts";
import { usesProgramme } from "../../tables/programmes/index.ts";
import { FORMATS, formatTable, type Format } from "../../tables/write/format-table.ts";
import type { Editor } from "../builder/editor.ts";
import { host } from "../host.ts";
import type { Panel } from "../screen.ts";
import { render } from "../templates.ts";
import { explain, say } from "../words.ts";
import { handoutView } from "./handout.ts";
import { copyLink } from "./link.ts";
import { layOutForPrint } from "./print.ts";

declare module "../templates.ts" {
  interface Views {
    "export/controls": ReturnType<typeof exportView>;
  }
}

/** Put it before a downloaded CSV file, or Excel reads the file as Windows-1252. */
const BYTE_ORDER_MARK = "\uFEFF";

const FILES: Readonly<Record<Format, readonly [extension: string, mediaType: string]>> = {
  text: ["txt", "text/plain"],
  markdown: ["md", "text/markdown"],
  csv: ["csv", "text/csv"],
  json: ["json", "application/json"],
};

export function exportPanel(editor: Editor): Panel {
  const formatOf = ({ dataset }: HTMLElement) => FORMATS[Number(dataset.index)] ?? "text";
  const tables = () => editor.called.designs(editor.design);
  const textAs = (format: Format) => formatTable(editor.design, format, { tables: tables() });
  const download = (format: Format) => {
    const [extension, mediaType] = FILES[format];
    const text = (format === "csv" ? BYTE_ORDER_MARK : "") + textAs(format);
    host().download(`${fileName(editor.design)}.${extension}`, text, mediaType);
  };
  return {
    template: "export/controls",
    view: () => exportView(editor),
    actions: {
      async copy(button) {
        const format = formatOf(button);
        await host().copy(textAs(format));
        host().tell(say("Export.Copied", { format: say(`Export.Format.${format}.Name`) }));
      },
      download(button) {
        download(formatOf(button));
      },
      link: () =>
        copyLink(host().pageAddress() ?? "", editor, () => {
          download("json");
        }),
      async journal() {
        const html = render("export/handout", handoutView(editor.design, tables()));
        await editor.store.saveJournal?.(editor.design.name || say("Table.Untitled"), html);
      },
      print({ ownerDocument }) {
        layOutForPrint(ownerDocument, editor.design, tables());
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
    formats: FORMATS.map((format) => {
      const name = say(`Export.Format.${format}.Name`);
      return {
        name,
        hint: say(`Export.Format.${format}.Hint`),
        copy: say("Export.CopyAs", { format: name }),
        download: say("Export.DownloadAs", { format: name }),
      };
    }),
    flat: flat === true,
    calls: called.designs(design).length > 0,
    lossy: needsJson(design),
    journal: store.saveJournal !== undefined,
  };
}

function needsJson(design: Design): boolean {
  const hasLinks = outcomesOf(design).some(({ img, link }) => img ?? link);
  return hasLinks || usesProgramme(design) || design.secret === true;
}

/** Letters and digits of any script, which every file system takes. */
function fileName({ name }: Design): string {
  const words = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").toLowerCase();
  return Array.from(words).slice(0, 60).join("") || "table";
}
