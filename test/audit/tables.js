/** RollTable source data from rows of [low, high, text, weight?, more?]. */
export function table(name, formula, rows, more = {}) {
  const results = rows.map(([low, high, description, weight = high - low + 1, rest], at) => ({
    _id: `row${at}`.padEnd(16, "x"),
    type: "text",
    range: [low, high],
    weight,
    description,
    ...rest,
  }));
  return { _id: idOf(name), name, formula, results, ...more };
}

export const idOf = (name) => name.replace(/\W/g, "").padEnd(16, "0");
export const uuidOf = (name) => `RollTable.${idOf(name)}`;

/** A row that links to the table of this name. */
export function link(low, high, name, documentUuid = uuidOf(name)) {
  return [low, high, "", high - low + 1, { type: "document", name, documentUuid }];
}
