import { attempt, because, Refusal } from "../../refusal.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { checkSize } from "../../tables/read/limits.ts";
import type { Gathered } from "../../tables/save/gather.ts";
import { FORMATS, needsJson, type Format } from "../../tables/write/format-table.ts";
import { host } from "../host.ts";
import { say, sayList, sayNote } from "../words.ts";

/** What a panel exports. It is gathered afresh at each press. */
export interface ExportSource {
  name(): string;
  gather(): Promise<Gathered>;
  write(tables: readonly [Design, ...Design[]], format: Format): string;
}

/** Put it before a downloaded CSV file, or Excel reads the file as Windows-1252. */
const BYTE_ORDER_MARK = "\uFEFF";

const FILES: Readonly<Record<Format, readonly [extension: string, mediaType: string]>> = {
  text: ["txt", "text/plain"],
  markdown: ["md", "text/markdown"],
  csv: ["csv", "text/csv"],
  json: ["json", "application/json"],
};

const nameOf = (format: Format) => say(`Export.Format.${format}.Name`);

/** For `export/formats.hbs`. */
export function formatsView(jsonHint?: string) {
  return FORMATS.map((format) => {
    const name = nameOf(format);
    return {
      name,
      hint: (format === "json" && jsonHint) || say(`Export.Format.${format}.Hint`),
      copy: say("Export.CopyAs", { format: name }),
      download: say("Export.DownloadAs", { format: name }),
    };
  });
}

export function formatActions(source: ExportSource) {
  const formatOf = ({ dataset }: HTMLElement) => FORMATS[Number(dataset.index)] ?? "text";
  return {
    async copy(button: HTMLElement) {
      const format = formatOf(button);
      await host().copy(await textOf(source, format));
      host().tell(say("Export.Copied", { format: nameOf(format) }));
    },
    download: (button: HTMLElement) => download(source, formatOf(button)),
  };
}

export async function download(source: ExportSource, format: Format): Promise<void> {
  const [extension, mediaType] = FILES[format];
  const text = (format === "csv" ? BYTE_ORDER_MARK : "") + (await textOf(source, format));
  host().download(`${fileName(source.name())}.${extension}`, text, mediaType);
}

function namesOf(tables: readonly Design[]): string {
  return sayList(tables.map(({ name }) => `“${name || say("Table.Untitled")}”`));
}

/** Also tells the user of the tables, and of the outcomes kept aside, that are left out. A link has no `format`. */
export async function tablesOf(
  source: ExportSource,
  format?: Format,
): Promise<[Design, ...Design[]]> {
  const { tables, leftOut } = await source.gather();
  for (const text of new Set(leftOut.map(sayNote))) host().tell(text, "warning");
  const withAside = tables.filter(({ aside = {} }) =>
    Object.values<Design | undefined>(aside).some((part) => part && outcomesOf(part).length > 0),
  );
  if (format !== "json" && withAside.length > 0) {
    host().tell(say("Export.AsideLeftOut", { names: namesOf(withAside) }), "warning");
  }
  const [first, ...others] = tables;
  if (!first) throw new Refusal("nothingToExport");
  return [first, ...others];
}

async function textOf(source: ExportSource, format: Format): Promise<string> {
  const tables = await tablesOf(source, format);
  const text = source.write(tables, format);
  const losing = tables.filter(needsJson);
  if (format !== "json" && losing.length > 0) {
    host().tell(
      say("Export.NotHeld", { format: nameOf(format), names: namesOf(losing) }),
      "warning",
    );
  }
  const size = attempt(() => {
    checkSize(new Blob([text]).size);
  });
  if (size instanceof Refusal) host().tell(say("Export.TooLarge", because(size)), "warning");
  return text;
}

/** Letters and digits of any script, which every file system takes. */
function fileName(name: string): string {
  const words = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").toLowerCase();
  return Array.from(words).slice(0, 60).join("") || "table";
}
