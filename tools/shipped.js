import { filesUnder } from "./project.js";

/** The files that Foundry installs, at the same paths as in the project. Build the module first. */
export function shippedFiles() {
  const folders = ["dist/module", "lang", "styles", "templates"];
  return ["module.json", "LICENSE", "README.md", ...folders.flatMap(filesUnder)];
}
