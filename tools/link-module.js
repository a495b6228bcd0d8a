import { copyFileSync, existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import path from "node:path";
import { readJson, root } from "./project.js";
import { shippedFolders } from "./shipped.js";

/** Foundry serves a module's whole folder to players, so it gets this view and not the checkout. */
const view = path.join(root, "dist/linked");

/** A junction needs no special rights on Windows, and is an ordinary link elsewhere. */
function linkFolder(target, link) {
  mkdirSync(path.dirname(link), { recursive: true });
  if (!lstatSync(link, { throwIfNoEntry: false })) symlinkSync(target, link, "junction");
}

/** Takes Foundry's user data folder, or the `Data` inside it, and returns the link's path. */
export function linkModule(dataFolder) {
  const modules = ["Data/modules", "modules"]
    .map((it) => path.resolve(dataFolder, it))
    .find((it) => existsSync(it));
  if (!modules)
    throw new Error(`${dataFolder} is not Foundry's data folder: it has no Data/modules.`);
  const link = path.join(modules, readJson("module.json").id);
  const present = lstatSync(link, { throwIfNoEntry: false });
  if (present && !(present.isSymbolicLink() && path.resolve(readlinkSync(link)) === view)) {
    throw new Error(`${link} already exists. Move it away or uninstall it in Foundry first.`);
  }
  for (const folder of shippedFolders) linkFolder(path.join(root, folder), path.join(view, folder));
  copyFileSync(path.join(root, "module.json"), path.join(view, "module.json"));
  linkFolder(view, link);
  return link;
}
