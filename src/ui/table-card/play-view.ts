import { unescaped } from "../../tables/design/calls.ts";
import { isMarked } from "../../tables/draw/layout.ts";
import { stockLeft } from "../../tables/draw/situation.ts";
import {
  hasTagsOrCalls,
  mendsDamage,
  MOST_WEIGHT,
  outcomesInPlay,
  stateAfterControl,
} from "../../tables/play/controls.ts";
import type { PlayHost, Reach } from "../../tables/play/play-host.ts";
import type { PlayedTable } from "../../tables/play/played-table.ts";
import { controlOf, type UndoStep } from "../../tables/play/state.ts";
import { switchesOf, valueOn } from "../../tables/play/switches.ts";
import { movesOnRoll } from "../../tables/programmes/index.ts";
import { number } from "../numbers.ts";
import type { Pages } from "../pages.ts";
import { viewsInUse } from "../programmes/index.ts";
import { say } from "../words.ts";

export interface OnCard {
  /** The card's roll. A card that was called up for its controls has none. */
  readonly roll?: string;
  readonly undone?: boolean;
}

interface List {
  readonly open: boolean;
  readonly pages: Pages;
}

/** Nothing for the card of a plain table. */
export function playView({ root, tables }: Reach, host: PlayHost, list: List, card?: OnCard) {
  if (root.unreadable?.code === "newerPlayState") return undefined;
  const { saved, state, play } = root;
  // Marked rather than disabled, so that a button does not drop the focus on its last use.
  const idle = (name: string) => String(!hasWork(root, name));
  const programmes = (saved ? viewsInUse(saved) : []).map(({ view, settings }) => {
    const now = view.status(settings, state);
    return { now, buttons: view.controls?.(now, idle) };
  });
  const place = programmes.flatMap(({ now, buttons }) => (buttons ? [] : now)).join(" · ");
  const listed = root.design !== undefined && (card?.roll === undefined || tables.some(hasStock));
  const last = play.past.at(-1);
  const undoes =
    listed || last !== undefined || root.replacement === false || (saved && movesOnRoll(saved));
  if (programmes.length === 0 && !undoes && !root.unreadable) return undefined;
  return {
    switches: (card ? switchesOf(tables) : []).map((values, index) => ({
      label: say("Card.Switch", { values: values.join(", ") }),
      values: values.map((value) => ({
        index,
        value,
        on: String(value === valueOn(values, host.when())),
      })),
    })),
    where: place && say("Card.Now", { place }),
    buttons: programmes.map(({ buttons }) => buttons).join(""),
    summary: programmes.map(({ now }) => now).join(" · "),
    undo: undoes && { label: undoLabel(last, host, card), idle: String(!last) },
    restart: (place !== "" || root.unreadable !== undefined || listed) && { idle: idle("restart") },
    toggle: listed && card && { open: String(list.open) },
    list: listed && list.open && listView(tables, list.pages),
  };
}

function hasStock({ design, replacement, state }: PlayedTable): boolean {
  return (
    design !== undefined &&
    (hasTagsOrCalls(design) || replacement === false || Boolean(state.used ?? state.weights))
  );
}

function hasWork(table: PlayedTable, name: string): boolean {
  const marked = table.replacement === false && table.rows.some(isMarked);
  if (mendsDamage(table, name) || (marked && ["restart", "restock"].includes(name))) return true;
  return stateAfterControl(table, { name }) !== table.state;
}

/** It says so when it would undo something other than the roll that it stands under. */
function undoLabel(last: UndoStep | undefined, host: PlayHost, card?: OnCard): string {
  const control = last && controlOf(last);
  if (control) return say(`Card.UndoControl.${control}`);
  if (!last?.roll || last.roll === card?.roll) return say("Card.Undo");
  const roller = host.hiddenRoller?.(last.roll);
  if (roller !== undefined) return say("Card.UndoHidden", { roller });
  return say(card?.roll === undefined || card.undone ? "Card.Undo" : "Card.UndoOther");
}

function listView(tables: readonly PlayedTable[], pages: Pages) {
  const all = tables.flatMap((table) =>
    (table.design ? outcomesInPlay(table.design) : []).map((each) => ({ table, ...each })),
  );
  const { items, pager } = pages.of(all);
  const groups = [...new Set(items.map(([, { table }]) => table))].map((table) => ({
    table: table.uuid,
    name: table.name,
    restock: say("Card.RestockAllOf", { table: table.name }),
    idle: String(!hasWork(table, "restock")),
    outcomes: items.flatMap(([, each]) => (each.table === table ? outcomeRow(table, each) : [])),
  }));
  return { groups, pager };
}

function outcomeRow(
  { state, replacement }: PlayedTable,
  { outcome, zone, carried }: ReturnType<typeof outcomesInPlay>[number],
) {
  const once = replacement === false && !carried;
  const left = stockLeft(outcome, { ...state, once });
  const stock = stockLeft(outcome, { once });
  const weight =
    new Map(Object.entries(state.weights ?? {})).get(outcome.id) ?? outcome.weight ?? 1;
  const text = unescaped(outcome.text);
  const gone = say(weight === 0 ? "Card.CrossedOff" : "Card.UsedUp");
  const some =
    stock > 1 && stock < Infinity && say("Card.Left", { left: number(left), stock: number(stock) });
  return {
    id: outcome.id,
    text,
    out: left === 0,
    status: left === 0 ? gone : some,
    crossOff: left > 0 && say("Card.CrossOffOutcome", { text }),
    restock: left < stock && say("Card.RestockOutcome", { text }),
    // Alone in its zone, or always with the others, an outcome has no share to change.
    weight: left > 0 &&
      zone.outcomes.length > 1 &&
      zone.sharing !== "together" && {
        now: say("Card.Weight", { weight: number(weight) }),
        lower: say("Card.LowerWeight", { text }),
        raise: say("Card.RaiseWeight", { text }),
        least: String(weight <= 1),
        most: String(weight >= MOST_WEIGHT),
      },
  };
}
