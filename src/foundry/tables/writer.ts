import { MODULE_ID } from "../../tables/native/flags.ts";
import { allOrNothing, type Documents, type Write } from "../../tables/save/writes.ts";
import { existingTable, tableAt } from "./family.ts";
import { foldersIn, uuidIn, type PackId } from "./place.ts";

/** Among the options of a write, it tells our hooks that the write is our own. */
export const OUR_WRITE: object = Object.freeze({ [MODULE_ID]: true });

export function isOurWrite(options: object): boolean {
  return MODULE_ID in options;
}

/** What the classes of all three types have, which their declarations spell apart. */
interface DocumentClass {
  createDocuments(data: object[], options: object): Promise<unknown[]>;
  updateDocuments(data: object[], options: object): Promise<unknown[]>;
  deleteDocuments(ids: string[], options: object): Promise<unknown[]>;
}

/** Tables are fetched anew for each write, since a compendium may have reloaded them. */
export function documentsIn(pack: PackId): Documents {
  const parentOf = ({ parent }: Write) =>
    parent ? existingTable(uuidIn(pack, parent)) : undefined;
  return {
    async read(write) {
      const parent = await parentOf(write);
      const find = async (id: string) => {
        if (write.type === "RollTable") return tableAt(uuidIn(pack, id));
        return parent ? parent.results.get(id) : foldersIn(pack).find((folder) => folder.id === id);
      };
      return Promise.all(write.documents.map(async ({ _id }) => (await find(_id))?._source));
    },
    async send(write) {
      const { action, type, documents } = write;
      const classes: Record<Write["type"], unknown> = { RollTable, TableResult, Folder };
      const writer = classes[type] as DocumentClass;
      const options = { ...OUR_WRITE, parent: await parentOf(write), pack };
      if (action === "delete") {
        return writer.deleteDocuments(
          documents.map(({ _id }) => _id),
          options,
        );
      }
      // Foundry changes the data that it is given.
      const data = structuredClone([...documents]);
      if (action === "update") return writer.updateDocuments(data, options);
      // Without these, Foundry would replace the ids that our rows link to.
      return writer.createDocuments(data, { ...options, keepId: true, keepEmbeddedIds: true });
    },
  };
}

/** All of them or none. */
export function writeAll(pack: PackId, writes: readonly Write[]): Promise<void> {
  return allOrNothing(documentsIn(pack), (carryOut) => carryOut(writes));
}
