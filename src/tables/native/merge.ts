import { randomId } from "../design/ids.ts";
import { outcomesOf } from "../design/outcomes.ts";
import type { Design, Outcome, Zone } from "../design/schema.ts";
import { sameData } from "../same-data.ts";

/**
 * One design with the changes that the form (`mine`) and the table (`theirs`) have each had since
 * `base`. Where both changed an outcome it has both versions, for the user to choose from. There
 * is none if totals were moved on one side and the same zones were changed on the other.
 */
export function mergeDesigns(base: Design, mine: Design, theirs: Design): Design | undefined {
  const rolled = ({ formula, zones }: Design) => ({ formula, zones });
  const rows =
    agreed(rolled(base), rolled(mine), rolled(theirs)) ??
    mergeZones(base, mine, theirs) ??
    mergeZones(base, theirs, mine);
  return rows && { ...mergeFields(base, mine, theirs), ...rows };
}

/** Carries the changes in `edited` over to `other`, if `edited` has moved no totals. */
function mergeZones(base: Design, other: Design, edited: Design) {
  const totalsOf = ({ ranges }: Zone) => String(ranges);
  const byTotals = ({ zones }: Design) => new Map(zones.map((zone) => [totalsOf(zone), zone]));
  const before = byTotals(base);
  const others = byTotals(other);
  const edits = byTotals(edited);
  if (edited.formula !== base.formula || edited.zones.length !== before.size) return undefined;
  const carried = [...edits].every(
    ([totals, zone]) =>
      sameData(zone, before.get(totals)) ||
      (before.has(totals) && others.has(totals) && other.formula === base.formula),
  );
  if (!carried) return undefined;
  const mergeOutcomes = outcomeMerger(base, other, edited);
  const zones = other.zones.map((zone) => {
    const was = before.get(totalsOf(zone)) ?? zone;
    const edit = edits.get(totalsOf(zone)) ?? zone;
    return { ...mergeFields(was, zone, edit), outcomes: mergeOutcomes(was, zone, edit) };
  });
  return { formula: other.formula, zones };
}

/** An outcome's fields are merged by its id, even if it has moved. Lists are merged zone by zone. */
function outcomeMerger(base: Design, mine: Design, theirs: Design) {
  const byId = (design: Design) =>
    new Map(outcomesOf(design).map((outcome) => [outcome.id, outcome]));
  const versions = [byId(base), byId(mine), byId(theirs)];
  const versionsOf = (id: string) => versions.map((outcomes) => outcomes.get(id));
  const changedAndDeleted = (id: string) => {
    const [was, my, their] = versionsOf(id);
    return !my !== !their && !sameData(was, my ?? their);
  };
  const merged = (id: string): Outcome[] => {
    const [was, my, their] = versionsOf(id);
    // That the other side has moved it to another zone does not undo its deletion.
    if (was && !(my && their) && !changedAndDeleted(id)) return [];
    if (!was || !my || !their) return [my ?? their ?? []].flat();
    const first = mergeFields(was, my, their);
    const second = mergeFields(was, their, my);
    return sameData(first, second) ? [first] : [first, second];
  };
  const idsIn = ({ outcomes }: Zone) => outcomes.map(({ id }) => id);
  const placed = new Set<string>();
  return (was: Zone, my: Zone, their: Zone): Outcome[] => {
    const before = idsIn(was).filter((id) => !changedAndDeleted(id));
    return mergeLists(before, idsIn(my), idsIn(their))
      .flatMap(merged)
      .map((outcome) => {
        const id = placed.has(outcome.id) ? randomId() : outcome.id;
        placed.add(id);
        return { ...outcome, id };
      });
  };
}

/** An outcome's place may decide its total, so what `theirs` added keeps its place. */
function mergeLists(base: string[], mine: string[], theirs: string[]): string[] {
  const either = agreed(base, mine, theirs);
  if (either) return either;
  const before = new Set(base);
  const my = new Set(mine);
  const their = new Set(theirs);
  const merged = mine.filter((id) => their.has(id) || !before.has(id));
  for (const [place, id] of theirs.entries()) {
    if (!my.has(id) && !before.has(id)) merged.splice(place, 0, id);
  }
  return merged;
}

/** Field by field; where both changed one, `mine` wins. */
function mergeFields<Fields extends object>(base: Fields, mine: Fields, theirs: Fields): Fields {
  const names = Object.keys({ ...mine, ...theirs }) as (keyof Fields)[];
  const fields = names.map((name) => [
    name,
    (sameData(base[name], mine[name]) ? theirs : mine)[name],
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as Fields;
}

/** The side that differs from `base`, or nothing if both differ from it and from each other. */
function agreed<Value>(base: Value, mine: Value, theirs: Value): Value | undefined {
  if (sameData(base, mine)) return theirs;
  return sameData(base, theirs) || sameData(mine, theirs) ? mine : undefined;
}
