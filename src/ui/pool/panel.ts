import { sameData } from "../../tables/same-data.ts";
import { gameChoice, rollSteppers, withField, type PoolSetup } from "../calculator/pool/setup.ts";
import { formView, optionsView, range } from "../fields.ts";
import { kindName } from "../games.ts";
import type { ViewerState } from "../readout/panel.ts";
import type { Panel, Screen } from "../screen.ts";
import { say, sayCount } from "../words.ts";
import { asViewed, cardPanel, firstChoices } from "./card-panel.ts";
import { cardView } from "./card-view.ts";
import { firstThrow, pushThrow, type Throw } from "./rolled-pool.ts";
import type { RolledPool } from "./stored-pool.ts";

declare module "../templates.ts" {
  interface Views {
    "pool/roller": ReturnType<typeof rollerView>;
  }
}

/** What lies on the table. */
export interface OnTable {
  readonly pool: RolledPool;
  /** Its dice are real ones, and so a push's are tapped in too. */
  readonly byHand: boolean;
}

interface RollerOptions {
  /** Holds the dice that the form sets, which the calculator shows too. */
  readonly shared: { pool: PoolSetup };
  /** Gives a face from 1 to `faces`. */
  readonly throwDie: (faces: number) => number;
  readonly saved?: OnTable;
  readonly save: (table: OnTable | undefined) => void;
}

/** A throw at a real table, whose faces are being tapped in. */
interface HandThrow {
  readonly thrown: Throw;
  /** 0 until a die's face is tapped. */
  readonly faces: number[];
  /** What Cancel brings back. */
  readonly before: ViewerState & { readonly table?: OnTable };
}

/** Rolls and pushes a pool outside Foundry. */
export function poolPanel({ shared, throwDie, saved, save }: RollerOptions): Panel {
  const viewer: ViewerState = { choices: saved ? firstChoices(saved.pool, true) : {} };
  let table = saved;
  let entry: HandThrow | undefined;
  let screen: Screen;
  const isWaiting = () => entry?.faces.includes(0);

  function start(thrown: Throw, byHand: boolean): void {
    const before = entry && isWaiting() ? entry.before : { table, ...viewer };
    entry = byHand ? { thrown, faces: thrown.dice.map(() => 0), before } : undefined;
    if (!thrown.isPush) viewer.choices = {};
    if (byHand) {
      screen.focus("[data-die]");
      return;
    }
    const faces = thrown.dice.map((die) => throwDie(die.faces));
    land(thrown, faces);
    if (thrown.isPush) screen.focus(".zo-pool-outcome");
  }

  function land(thrown: Throw, faces: readonly number[]): void {
    table = { pool: thrown.land(faces), byHand: !!entry };
    viewer.choices = firstChoices(table.pool, true, viewer.choices);
  }

  // The card has a slot only while something lies on the table.
  const onTable = () => table as OnTable;
  const card = cardPanel(viewer, {
    pool: () => onTable().pool,
    style: () => ({ words: false }),
    mayPush: () => !isWaiting(),
    push(choice) {
      const { pool, byHand } = onTable();
      start(pushThrow(pool, choice), byHand);
    },
  });

  return {
    template: "pool/roller",
    view() {
      // While a push is being tapped in, the card still shows the throw before it.
      const shown = isWaiting() && !entry?.thrown.isPush ? undefined : table;
      return rollerView(shared.pool, entry, shown && asViewed(shown.pool, viewer));
    },
    actions: {
      roll({ dataset }) {
        start(firstThrow(shared.pool), "byHand" in dataset);
      },
      cancel() {
        table = entry?.before.table;
        viewer.choices = entry?.before.choices ?? {};
        entry = undefined;
        if (!screen.focus("[data-do=push]")) screen.focus("[data-by-hand]");
      },
    },
    fields: {
      setting: ({ name, value }) => (shared.pool = withField(shared.pool, name, value)),
      face({ dataset, value }) {
        if (!entry) return;
        entry.faces[Number(dataset.die)] = Number(value);
        if (!isWaiting()) land(entry.thrown, entry.faces);
      },
    },
    panels: { card },
    attach: (mounted) => (screen = mounted),
    afterUpdate() {
      const viewed = table && { ...table, pool: asViewed(table.pool, viewer) };
      // Only a change is stored, or a look at this page would undo a roll made in another.
      if (!isWaiting() && !sameData(viewed, saved)) save((saved = viewed));
    },
  };
}

function rollerView(setup: PoolSetup, entry?: HandThrow, pool?: RolledPool) {
  return {
    form: formView("zo-pool", [[gameChoice(setup.game, null)], rollSteppers(setup)]),
    entry: entry && entryView(entry),
    card: pool && cardView(pool),
  };
}

function entryView({ thrown, faces }: HandThrow) {
  return {
    title: sayCount(thrown.isPush ? "Pool.Entry.Push" : "Pool.Entry.First", thrown.dice.length),
    dice: thrown.dice.map((die, at) => ({
      at,
      name: say("Pool.Entry.Die", {
        kind: kindName(thrown.game, die.kind),
        faces: die.faces,
        number: thrown.numbers[at],
      }),
      faces: optionsView(range(1, die.faces), faces[at]),
    })),
  };
}
