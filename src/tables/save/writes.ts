/** Writes to Foundry's documents as plain data, and how they are taken back if one fails. */
import { because, Refusal } from "../../refusal.ts";
import { sameData } from "../same-data.ts";

type Data = Readonly<Record<string, unknown>>;

export type Identified = Data & { readonly _id: string };

/** One request to Foundry. */
export interface Write {
  readonly action: "create" | "update" | "delete";
  readonly type: "RollTable" | "TableResult" | "Folder";
  /** The id of the table that holds the rows. */
  readonly parent?: string;
  /** Whole documents to create, changes to merge, or just ids to delete. */
  readonly documents: readonly { readonly _id: string }[];
}

export function updateTables(...documents: Identified[]): Write {
  return { action: "update", type: "RollTable", documents };
}

export function writeRows(
  action: Write["action"],
  parent: string,
  documents: Write["documents"],
): Write {
  return { action, type: "TableResult", parent, documents };
}

/** The documents of a world, or of one compendium. */
export interface Documents {
  /** The data that each document of the write has now, if it exists. It may change afterwards. */
  read(write: Write): Promise<readonly (object | undefined)[]>;
  /** Resolves to the documents that were written. */
  send(write: Write): Promise<readonly unknown[]>;
}

/** Foundry v13 has no transactions, so if `work` fails, its writes are undone one by one. */
export async function allOrNothing<Result>(
  documents: Documents,
  work: (carryOut: (writes: readonly Write[]) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const undos: Write[] = [];
  const perform = async (write: Write, log?: Write[]) => {
    const now = await documents.read(write);
    const due = write.documents.flatMap((document, i) =>
      isDone(write, document, now[i]) ? [] : { document, before: now[i] },
    );
    if (due.length === 0) return;
    // This comes first, since a write that fails may have got through in part.
    log?.push(undoOf(write, due));
    const written = await documents.send({ ...write, documents: due.map((each) => each.document) });
    // A write that a hook cancels does not throw: it leaves that document out of its answer.
    if (written.length !== due.length) throw new Refusal("writeCancelled");
  };
  try {
    return await work(async (writes) => {
      for (const write of writes) await perform(write, undos);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const reason = error instanceof Error ? error.message : String(error);
    const data = error instanceof Refusal ? because(error) : { reason };
    try {
      // It stops at a failure, or it would delete sub-tables that half-restored rows still link to.
      for (const undo of undos.reverse()) await perform(undo);
    } catch (second) {
      console.error(second);
      throw new Refusal("saveNotUndone", data);
    }
    throw new Refusal("saveFailed", data);
  }
}

function isDone({ action }: Write, document: Data, now?: object): boolean {
  if (action === "update") return sameData(valuesIn(now, document), document);
  return action === "create" ? now !== undefined : now === undefined;
}

const OPPOSITE = { create: "delete", update: "update", delete: "create" } as const;

function undoOf(
  write: Write,
  due: readonly { document: { _id: string }; before?: object }[],
): Write {
  const documents = due.map(({ document, before }) => ({
    ...structuredClone(write.action === "update" ? valuesIn(before, document) : before),
    _id: document._id,
  }));
  return { ...write, action: OPPOSITE[write.action], documents };
}

/**
 * What `source` has in the places that `changes` touch, as an update that would put it back.
 * `-=key` is Foundry's way to delete a key.
 */
function valuesIn(source: unknown, changes: Data): Data {
  const values = Object.entries(changes).map(([touched, change]) => {
    const key = touched.replace(/^-=/, "");
    const value = isData(source) ? source[key] : undefined;
    if (value === undefined) return [`-=${key}`, null] as const;
    return [key, isData(change) && isData(value) ? valuesIn(value, change) : value] as const;
  });
  return Object.fromEntries(values);
}

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
