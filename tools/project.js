import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

export const readText = (file) => readFileSync(path.join(root, file), "utf8");
export const readJson = (file) => JSON.parse(readText(file));

/** Every file under a folder of the project, as sorted paths from the root with forward slashes. */
export function filesUnder(folder) {
  return readdirSync(path.join(root, folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll(path.sep, "/")}`)
    .filter((file) => statSync(path.join(root, file)).isFile())
    .sort();
}
