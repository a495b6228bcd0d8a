import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { readJson, root } from "./project.js";

// Runs before `npm start` and `npm test`, so that a fresh clone needs no other command.
const { dependencies, devDependencies } = readJson("package.json");
const isInstalled = (name) => existsSync(path.join(root, "node_modules", name, "package.json"));
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    cwd: root,
    stdio: "inherit",
  });
}
