import { strict } from "../core/strict.js";

/** A Map that iterates over its values. (T: common/utils/collection) */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  forEach(visit) {
    for (const entry of this.values()) visit(entry);
  }
}
Object.setPrototypeOf(Collection.prototype, strict("Collection", Object.create(Map.prototype)));

/** The classes by document name; `classes.js` fills it. */
export const classes = {};
const stores = {};

/** All documents of a type, in the world or in a compendium, whether loaded or not. */
export function store(type, pack) {
  return (stores[`${pack ?? "world"} ${type}`] ??= Object.assign(new Collection(), {
    documentName: type,
  }));
}
