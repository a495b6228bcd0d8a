import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const suffix = ".bench.js";
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(suffix))
  .map((file) => file.slice(0, -suffix.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n## ${name}`);
  // A process each, so that one benchmark's heap and warmed-up code never reach the next.
  const file = JSON.stringify(new URL(name + suffix, import.meta.url).href);
  const script = `import(${file}).then((bench) => bench.default())`;
  const run = spawnSync(process.execPath, ["--expose-gc", "-e", script], { stdio: "inherit" });
  if (run.status !== 0) process.exitCode = 1;
}
