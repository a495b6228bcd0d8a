import type { Table } from "../tables/family.ts";

/** Text that becomes a roll button in a journal. It survives a new name for the table. */
export function journalLink({ uuid, name }: Table): string {
  // Such a name would end the label, or be read as markup. Without one, the button finds it itself.
  return /[{}[\]<>&]/.test(name) ? `[[/zone ${uuid}]]` : `[[/zone ${uuid}]]{${name}}`;
}
