import { nameKey } from "../tables/design/tags.ts";
import { rollableDesign } from "../tables/draw/rollable.ts";
import type { PlayHost } from "../tables/play/play-host.ts";
import { playedTable } from "../tables/play/played-table.ts";
import { readSwitches } from "../tables/play/switches.ts";
import { PlayWriter } from "../tables/play/writer.ts";
import { enqueue } from "../ui/queue.ts";
import { countCurves, formulasOf } from "../ui/slow/curves.ts";
import { changed, SWITCHES } from "../ui/table-card/changes.ts";
import { savedTable, savedTables } from "./library.ts";
import { storedPlayState, storedSwitches, storePlayState, storeSwitches } from "./play-storage.ts";

/** The ids of the rolls that were undone since the page was opened, as its cards last no longer. */
export const undone = new Set<string>();

const writer = new PlayWriter({
  open(id) {
    const name = savedTable(id)?.name;
    const write = (play: string) => {
      storePlayState(id, play);
    };
    return Promise.resolve(
      name === undefined ? undefined : { id, name, play: storedPlayState(id), write },
    );
  },
  // Nothing can keep the page from showing a card.
  hasCard: () => true,
  markUndone: (roll) => undone.add(roll),
});

export const pagePlay: PlayHost = {
  async load({ id, uuid, name = "" }) {
    const key = id ?? uuid;
    const table =
      key === undefined
        ? savedTables().find((each) => each.design && nameKey(each.name) === nameKey(name))
        : savedTable(key);
    const design = table?.design;
    if (!design) return undefined;
    await countCurves(formulasOf(design));
    return playedTable({ ...rollableDesign(design), uuid: design.id }, storedPlayState(design.id));
  },
  send: (request) => enqueue(() => writer.handle(request)).finally(changed),
  when: () => readSwitches(storedSwitches()),
  setWhen(values) {
    storeSwitches(JSON.stringify(values));
    changed(SWITCHES);
  },
  isGm: () => true,
};
