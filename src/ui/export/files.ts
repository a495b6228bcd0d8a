import { attempt, because, Refusal } from "../../refusal.ts";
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

/** Also tells the user of each table that is left out. */
export async function tablesOf(source: ExportSource): Promise<[Design, ...Design[]]> {
  const { tables, leftOut } = await source.gather();
  for (const text of new Set(leftOut.map(sayNote))) host().tell(text, "warning");
  const [first, ...others] = tables;
  if (!first) throw new Refusal("nothingToExport");
  return [first, ...others];
}

async function textOf(source: ExportSource, format: Format): Promise<string> {
  const tables = await tablesOf(source);
  const text = source.write(tables, format);
  const names = tables.filter(needsJson).map(({ name }) => `“${name || say("Table.Untitled")}”`);
  if (format !== "json" && names.length > 0) {
    host().tell(
      say("Export.NotHeld", { format: nameOf(format), names: sayList(names) }),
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
