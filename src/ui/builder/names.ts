import type { Design } from "../../tables/design/schema.ts";
import { freeNames } from "../../tables/save/plan.ts";
import { say } from "../words.ts";
import type { TableStore } from "./table-store.ts";

export function untitledName(_design: Design, store: TableStore): string {
  return freeNames(store.list(), say)(say("Builder.Untitled"));
}

export function copyName(design: Design, store: TableStore): string {
  return freeNames(store.list(), say)(say("Builder.CopyName", { name: design.name }));
}
