import { rollableDesign } from "../../src/tables/draw/rollable.ts";

/** A `TableStorage` that holds these designs. One marked `hidden` is kept from the user. */
export function memoryStorage(...stored) {
  const tables = new Map(stored.map((design) => [design.id, design]));
  const read = async (id) => {
    const design = tables.get(id);
    return design && { name: design.name, design, version: JSON.stringify(design) };
  };
  let failure;
  const storage = {
    loads: 0,
    designs: () => [...tables.values()],
    failNext: (error = new Error("full")) => void (failure = error),
    list: () => storage.designs().map((design) => ({ name: design.name, design: () => design })),
    uuidOf: (id) => id,
    read,
    play: {
      async load({ uuid, id = uuid, name }) {
        storage.loads += 1;
        const design = id ? tables.get(id) : storage.designs().find((each) => each.name === name);
        return design && { ...rollableDesign(design), hidden: design.hidden };
      },
    },
    async commit({ design, over, others = [] }) {
      const error = failure;
      failure = undefined;
      if (error) throw error;
      if ((await read(design.id))?.version !== over) return undefined;
      for (const each of [design, ...others]) tables.set(each.id, each);
      return read(design.id);
    },
  };
  return storage;
}
