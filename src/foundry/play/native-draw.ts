import * as v from "valibot";
import { chanceOf } from "../../dice/chance.ts";
import { Lookup } from "../../tables/draw/lookup.ts";
import type { Rollable } from "../../tables/draw/rollable.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { zoneSchema } from "../../tables/play/card.ts";
import { hasTagsOrCalls } from "../../tables/play/controls.ts";
import { rollModeFor } from "../../tables/play/privacy.ts";
import { usesProgramme } from "../../tables/programmes/index.ts";
import { mount } from "../../ui/screen.ts";
import { cardPanel } from "../../ui/table-card/card-panel.ts";
import { zoneView } from "../../ui/table-card/card-view.ts";
import { renderElement } from "../../ui/templates.ts";
import { readersOf } from "../compat.ts";
import type { Table } from "../tables/family.ts";
import { revealButton } from "./cards.ts";
import { loadedWithId } from "./directory.ts";
import { designText } from "./flags.ts";
import { readTable, worldPlay } from "./host.ts";
import { loadedReach, modeOf, observedBy } from "./privacy.ts";

declare module "../../ui/templates.ts" {
  interface Views {
    "table-card/native": Omit<NativeDraw, "zone"> & { zone?: ReturnType<typeof zoneView> };
  }
}

const drawSchema = v.object({
  format: v.literal(1),
  zone: v.optional(zoneSchema),
  unmoved: v.boolean(),
  secret: v.boolean(),
  procedure: v.optional(v.boolean()),
});
type NativeDraw = v.InferOutput<typeof drawSchema>;

/** The tables that a card from Foundry's own draw may be of, since it holds only a bare id. */
function drawnFrom(message: ChatMessage): Table[] {
  const id = (message.flags as { core?: { RollTable?: unknown } }).core?.RollTable;
  return typeof id === "string" ? loadedWithId(id) : [];
}

/** For a card of Foundry's own that is about to be created, so it cannot wait for anything to load. */
export function keepPrivate(message: ChatMessage): void {
  const chosen = modeOf(message);
  const mode = rollModeFor(loadedReach(drawnFrom(message)), observedBy(game.user), chosen);
  if (mode === chosen) return;
  const draw: NativeDraw = { format: 1, unmoved: false, secret: true };
  message.updateSource({ ...readersOf(mode), flags: { [MODULE_ID]: { draw } } });
}

/**
 * Notes the zone on a card from Foundry's own draw. It is worked out once, by whoever drew, so
 * that the card stays true when the table is changed later.
 */
export async function recordZone(message: ChatMessage): Promise<void> {
  const [document, ...namesakes] = drawnFrom(message);
  const text = designText(document);
  if (!document || !text || namesakes.some((other) => designText(other) !== text)) return;
  const { table, design } = await readTable(document);
  if (!design) return;
  const [roll, ...others] = message.rolls;
  // A macro may draw on other dice than the zones lie on, and a flattened table always does.
  const formulas = [roll?.formula, document.formula];
  const sameDice = formulas.every((formula) => formula?.replace(/\s/g, "") === table.formula);
  const total = sameDice && others.length === 0 ? roll?.total : undefined;
  const zone = total === undefined ? undefined : zoneAt(table, total);
  const unmoved = usesProgramme(design);
  const procedure = hasTagsOrCalls(design);
  const secret = design.secret === true || ownFlags(message.flags).draw !== undefined;
  const draw: NativeDraw = { format: 1, zone, unmoved, secret, procedure };
  if (zone ?? (unmoved || secret || procedure))
    await message.update({ flags: { [MODULE_ID]: { draw } } });
}

function zoneAt(table: Rollable, total: number): NativeDraw["zone"] {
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
  const added = renderElement("table-card/native", {
    ...draw,
    zone: draw.zone && zoneView(draw.zone),
  });
  (element.querySelector(".message-content") ?? element).append(added);
  if (!draw.secret) return;
  const buttons = [await revealButton(message, drawnFrom(message)[0]?.uuid)];
  const root = added.appendChild(document.createElement("div"));
  mount(
    root,
    cardPanel(worldPlay, () => ({ buttons })),
  );
}
