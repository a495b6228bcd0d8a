import { onFields } from "../fields.ts";
import { setupForm, withField, type PoolSetup } from "../calculator/pool/setup.ts";
import { kindName } from "../games.ts";
import { onActions, onLanguageChange, type Panel } from "../old-panel.ts";
import { closest } from "../events.ts";
import { say, sayCount } from "../words.ts";
import { cardView } from "./card-view.ts";
import { asViewed, mountControls, type ViewerState } from "./controls.ts";
import {
  firstThrow,
  pushThrow,
  type PushChoice,
  type RolledPool,
  type Throw,
} from "./rolled-pool.ts";

/** What lies on the table. */
export interface OnTable {
  readonly pool: RolledPool;
  /** Its dice are real ones, and so a push's are tapped in too. */
  readonly byHand: boolean;
}

export interface RollerOptions {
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
  readonly faces: (number | undefined)[];
  /** What Cancel brings back. */
  readonly before: { readonly table?: OnTable; readonly viewer: ViewerState };
}

/** Rolls and pushes a pool outside Foundry. */
export function poolPanel({ shared, throwDie, saved, save }: RollerOptions): Panel {
  let table = saved;
  let entry: HandThrow | undefined;
  let viewer: ViewerState = {};
  // While a push is being tapped in, the card still shows the throw before it.
  const isWaiting = () => entry?.faces.includes(undefined) ?? false;
  const shownPool = () => (isWaiting() && !entry?.thrown.isPush ? undefined : table?.pool);

  const contexts: Readonly<Record<string, () => object | undefined>> = {
    "pool/form": () => setupForm("zo-pool", shared.pool, null),
    "pool/entry": () => entry && entryView(entry),
    "pool/card"() {
      const pool = shownPool();
      return pool && cardView(pool);
    },
    "pool/status": () => undefined,
  };

  return {
    className: "zo-pool",
    parts: Object.keys(contexts),
    context: (part) => contexts[part]?.() ?? {},
    attach(root, redraw) {
      const find = (selector: string) => root.querySelector<HTMLElement>(selector);
      const keep = () => {
        if (!isWaiting()) save(table && { ...table, pool: asViewed(table.pool, viewer) });
      };

      const showCard = () => {
        redraw(["pool/card"]);
        const card = find(".zo-pool-card");
        const status = find("[data-pool-status]");
        const pool = shownPool();
        if (!card || !pool) return;
        const push = (choice: PushChoice) => {
          start(pushThrow(pool, choice), table?.byHand ?? false);
          if (!entry) find(".zo-pool-outcome")?.focus();
        };
        const style = () => ({ words: false });
        mountControls(card, pool, { viewer, style, onChange: keep, ...(!isWaiting() && { push }) });
        if (status) status.textContent = find(".zo-pool-outcome")?.textContent ?? "";
      };

      const showAll = () => {
        keep();
        redraw(["pool/entry"]);
        showCard();
      };

      const start = (thrown: Throw, byHand: boolean) => {
        const before = isWaiting() && entry ? entry.before : { table, viewer };
        entry = byHand ? { thrown, faces: thrown.dice.map(() => undefined), before } : undefined;
        if (!thrown.isPush) viewer = {};
        if (!byHand)
          table = { pool: thrown.land(thrown.dice.map(({ faces }) => throwDie(faces))), byHand };
        showAll();
        find("[data-die]")?.focus();
      };

      onFields(root, (field, value) => {
        shared.pool = withField(shared.pool, field, value);
        if (field === "game") redraw(["pool/form"]);
      });
      onActions(root, {
        roll() {
          start(firstThrow(shared.pool), false);
        },
        enter() {
          start(firstThrow(shared.pool), true);
        },
        cancel() {
          if (entry) ({ table, viewer } = entry.before);
          entry = undefined;
          showAll();
          (find("[data-push]") ?? find("#zo-pool-enter"))?.focus();
        },
      });
      root.addEventListener("change", (event) => {
        const face = closest(event, "[data-die]") as HTMLInputElement | null;
        if (!face || !entry) return;
        entry.faces[Number(face.dataset.die)] = Number(face.value);
        if (isWaiting()) return;
        table = { pool: entry.thrown.land(entry.faces.map(Number)), byHand: true };
        keep();
        showCard();
      });
      onLanguageChange(root, showCard);
      showCard();
    },
  };
}

function entryView({ thrown, faces }: HandThrow) {
  return {
    title: sayCount(thrown.isPush ? "Pool.Entry.Push" : "Pool.Entry.First", thrown.dice.length),
    dice: thrown.dice.map((die, at) => ({
      name: say("Pool.Entry.Die", {
        kind: kindName(thrown.game, die.kind),
        faces: die.faces,
        number: thrown.numbers[at],
      }),
      faces: Array.from({ length: die.faces }, (_, index) => ({
        at,
        face: index + 1,
        chosen: faces[at] === index + 1,
      })),
    })),
  };
}
