import * as v from "valibot";
import { chanceOf } from "../../dice/chance.ts";
import { hasTagsOrCalls } from "../../tables/play/controls.ts";
import { usesProgramme } from "../../tables/programmes/index.ts";
import { Lookup } from "../../tables/draw/lookup.ts";
import type { Rollable } from "../../tables/draw/rollable.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { chanceView } from "../../ui/numbers.ts";
import { mountControls } from "../../ui/table-card/controls.ts";
import type { Table } from "../tables/family.ts";
import { designText } from "./flags.ts";
import { readTable } from "./host.ts";
import { drawnFrom } from "./privacy.ts";
import { revealer } from "./record.ts";
import { render } from "../../ui/templates.ts";

const drawSchema = v.object({
  format: v.literal(1),
  zone: v.optional(
    v.object({
      name: v.string(),
      chance: v.object({
        fraction: v.pipe(v.string(), v.regex(/^\d+\/[1-9]\d*$/)),
        value: v.number(),
      }),
    }),
  ),
  unmoved: v.boolean(),
  secret: v.boolean(),
  procedure: v.optional(v.boolean()),
});
type NativeDraw = v.InferOutput<typeof drawSchema>;

/**
 * Notes the zone on a card from Foundry's own draw. It is worked out once, by whoever drew, so
 * that the card stays true when the table is changed later.
 */
export async function recordZone(message: ChatMessage): Promise<void> {
  const [document, ...namesakes] = drawnFrom(message);
  if (!document || namesakes.some((other) => designText(other) !== designText(document))) return;
  const { table, design } = await readTable(document);
  if (!design) return;
  const [roll, ...others] = message.rolls;
  const sameDice = others.length === 0 && roll?.formula.replace(/\s/g, "") === table.formula;
  const zone =
    sameDice && roll.total !== undefined ? zoneAt(table, roll.total, document) : undefined;
  const unmoved = usesProgramme(design);
  const procedure = hasTagsOrCalls(design);
  const secret = design.secret === true || ownFlags(message.flags).draw !== undefined;
  const draw: NativeDraw = { format: 1, zone, unmoved, secret, ...(procedure && { procedure }) };
  if (zone ?? (unmoved || secret || procedure))
    await message.update({ flags: { [MODULE_ID]: { draw } } });
}

function zoneAt(table: Rollable, total: number, { formula }: Table): NativeDraw["zone"] {
  // A flattened table is drawn on other dice than its zones lie on.
  if (formula?.replace(/\s/g, "") !== table.formula) return undefined;
  // The draw has marked its row by now, and its chance is the one from before.
  const rows = table.rows.map((row) =>
    row.range[0] <= total && total <= row.range[1] ? { ...row, drawn: false } : row,
  );
  const lookup = new Lookup({ ...table, rows });
  const zone = lookup.rowsAt(total).find((row) => row.zone?.name)?.zone;
  if (!zone || !lookup.curve) return undefined;
  const ways = lookup.waysOf(rows.filter((row) => row.zone === zone && !row.drawn));
  return { name: zone.name, chance: chanceOf(ways, lookup.waysToARow) };
}

export async function showZone(message: ChatMessage, element: HTMLElement): Promise<void> {
  const { draw } = ownFlags(message.flags);
  if (!v.is(drawSchema, draw)) return;
  const { zone, unmoved, secret, procedure } = draw;
  const html = render("table-card/native", {
    zone: zone && { name: zone.name, chance: chanceView(zone.chance) },
    unmoved,
    procedure,
  });
  const content = element.querySelector(".message-content") ?? element;
  content.insertAdjacentHTML("beforeend", html);
  if (!secret) return;
  const added = content.lastElementChild as HTMLElement;
  await mountControls(added, () => ({ reveal: revealer(message) }))();
}
