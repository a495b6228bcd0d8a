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

/** One of the GM's buttons. Without `works` it is marked, not disabled, so that it keeps the focus. */
export interface ControlView {
  readonly name: string;
  readonly text: string;
  readonly label?: string;
  readonly works?: boolean;
  readonly isStepper?: boolean;
  /** Buttons that take each other's place share one, so that the focus passes between them. */
  readonly group?: string;
  readonly table?: string;
  readonly outcome?: string;
}

/** Nothing for the card of a plain table. */
export function playView({ root, tables }: Reach, host: PlayHost, list: List, card?: OnCard) {
  const { saved, state, play, unreadable } = root;
  if (unreadable?.code === "newerPlayState") return undefined;
  const programmes = (saved ? viewsInUse(saved) : []).map(({ view, settings }) => ({
    now: view.status(settings, state),
    buttons: view.controls?.().map((button) => controlView(root, button)),
  }));
  // A programme with buttons shows its status beside them.
  const place = programmes.flatMap(({ now, buttons }) => (buttons ? [] : now)).join(" · ");
  const listed = root.design !== undefined && (card?.roll === undefined || tables.some(hasStock));
  const last = play.past.at(-1);
  const hasUndo =
    listed || last !== undefined || root.replacement === false || (saved && movesOnRoll(saved));
  if (programmes.length === 0 && !hasUndo && !unreadable) return undefined;
  const hasReset =
    listed || place !== "" || unreadable !== undefined || root.hiddenRolls.length > 0;
  return {
    switches: (card ? switchesOf(tables) : []).map((values, index) => ({
      label: say("Card.Switch", { values: values.join(", ") }),
      values: values.map((value) => ({ index, value, on: value === valueOn(values, host.when()) })),
    })),
    where: place && say("Card.Now", { place }),
    steppers: programmes.filter(({ buttons }) => buttons),
    summary: programmes.map(({ now }) => now).join(" · "),
    undo: hasUndo && { text: undoLabel(last, host, card), works: last !== undefined },
    restart: hasReset && controlView(root, { name: "restart", text: say("Card.Reset") }),
    toggle: listed && card && list,
    list: listed && list.open && listView(tables, list.pages),
  };
}

function controlView(table: PlayedTable, button: ControlView): ControlView {
  return { ...button, works: hasWork(table, button.name) };
}

function hasStock({ design, replacement, state }: PlayedTable): boolean {
  return (
    design !== undefined &&
    (hasTagsOrCalls(design) || replacement === false || Boolean(state.used ?? state.weights))
  );
}

/** Whether pressing this control would change anything. */
function hasWork(table: PlayedTable, name: string): boolean {
  const marked = table.replacement === false && table.rows.some(isMarked);
  const isPlayed = marked || table.hiddenRolls.length > 0;
  if (mendsDamage(table, name) || (isPlayed && ["restart", "restock"].includes(name))) return true;
  return stateAfterControl(table, { name }) !== table.state;
}

/** Undo's label names what it takes back, unless that is the roll on the same card. */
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
    name: table.name,
    restock: controlView(table, {
      name: "restock",
      table: table.uuid,
      text: say("Card.RestockAll"),
      label: say("Card.RestockAllOf", { table: table.name }),
    }),
    outcomes: items.flatMap(([, each]) => (each.table === table ? outcomeRow(table, each) : [])),
  }));
  return { groups, pager };
}

function outcomeRow(
  { uuid, state, replacement }: PlayedTable,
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
  const control = (name: string, label: string, more: Omit<ControlView, "name">): ControlView => ({
    name,
    label: say(label, { text }),
    table: uuid,
    outcome: outcome.id,
    ...more,
  });
  const stockControl = (name: string, label: string, key: string) =>
    control(name, label, { text: say(key), works: true, group: "stock" });
  return {
    text,
    out: left === 0,
    status: left === 0 ? gone : some,
    crossOff: left > 0 && stockControl("crossOff", "Card.CrossOffOutcome", "Card.CrossOff"),
    restock: left < stock && stockControl("restock", "Card.RestockOutcome", "Card.Restock"),
    // Alone in its zone, or always with the others, an outcome has no share to change.
    weight: left > 0 &&
      zone.outcomes.length > 1 &&
      zone.sharing !== "together" && {
        now: say("Card.Weight", { weight: number(weight) }),
        lower: control("lowerWeight", "Card.LowerWeight", {
          text: "−",
          isStepper: true,
          works: weight > 1,
        }),
        raise: control("raiseWeight", "Card.RaiseWeight", {
          text: "+",
          isStepper: true,
          works: weight < MOST_WEIGHT,
        }),
      },
  };
}
