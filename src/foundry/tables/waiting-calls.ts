import { planWaitingCalls } from "../../tables/save/plan.ts";
import { reporting } from "../../ui/host.ts";
import { findTable } from "../play/directory.ts";
import { designIn, designText } from "../play/flags.ts";
import { WorldStore } from "./world-store.ts";

/** A brace inside a text, rather than one of JSON's. Most designs have none, and are not parsed. */
const MAY_CALL = /\{[^"}]/;

let isDue = false;

/** For when a table has come or been renamed. Many that come at once cost one search. */
export function bindWaitingCalls(): void {
  if (isDue || !game.user.isGM) return;
  isDue = true;
  setTimeout(reporting, 0, async () => {
    isDue = false;
    const callers = game.tables.filter((table) => MAY_CALL.test(String(designText(table))));
    const store = new WorldStore();
    const designs = callers.flatMap((table) => designIn(table) ?? []);
    for (const write of await planWaitingCalls(designs, findTable, (id) => store.read(id))) {
      await store.commit(write);
    }
  });
}
