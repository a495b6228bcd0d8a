/** A call may be saved before its table is, and is tied to it then, so that it survives a rename. */
import { bindCalls, unboundNames } from "../../tables/design/bind-calls.ts";
import type { Called } from "../../tables/design/schema.ts";
import { calledAs } from "../../ui/builder/procedure.ts";
import { reporting } from "../../ui/host.ts";
import { findTable } from "../play/directory.ts";
import { designIn, designText } from "../play/flags.ts";
import type { Table } from "./family.ts";
import { WorldStore } from "./world-store.ts";
import { readWorldTable } from "./world-table.ts";

/** A brace that is not JSON's own. It spares reading most designs. */
const MAY_CALL = /\{[^"}]/;

let isDue = false;

/** For when a table has come or been renamed. Many that come at once cost one search. */
export function bindWaitingCalls(): void {
  if (isDue || !game.user.isGM) return;
  isDue = true;
  setTimeout(reporting, 0, async () => {
    isDue = false;
    const callers = game.tables.filter((table) => MAY_CALL.test(String(designText(table))));
    for (const table of callers) await bindCallsOf(table);
  });
}

async function bindCallsOf(table: Table): Promise<void> {
  const design = designIn(table);
  const found = new Map<string, Called>();
  for (const name of design ? unboundNames(design) : []) {
    const called = await findTable({ name });
    if (called) found.set(name, calledAs(name, called.id, called.uuid));
  }
  if (found.size === 0) return;
  const saved = await readWorldTable(table);
  // Any other save would change more than the calls, and is the user's to make.
  if (!("kind" in saved) || saved.kind !== "sound" || !saved.design) return;
  if (!unboundNames(saved.design).some((name) => found.has(name))) return;
  const bound = bindCalls(saved.design, (name) => found.get(name));
  await new WorldStore(table).write(bound, { over: saved.version });
}
