import path from "node:path";
import { build } from "vite";
import { linkModule } from "./link-module.js";

const [dataFolder] = process.argv.slice(2);

try {
  if (!dataFolder) throw new Error("Usage: npm run link -- <Foundry's user data folder>");
  // npm runs a script from the project's root, not from where the path was typed.
  const link = linkModule(path.resolve(process.env.INIT_CWD ?? ".", dataFolder));
  console.log(`Linked ${link}. Restart Foundry once, then reload its page after each change.`);
  await build({ mode: "module", build: { watch: {} } });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
