import { rm } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";

const root = path.resolve(import.meta.dirname, "..");

/**
 * Imports TypeScript files of the project, such as "src/index.ts", into plain Node, and merges
 * their exports. They are bundled as one, as users get them: a module runner would put a getter
 * on every imported name and so distort timings.
 */
export async function importSource(...files) {
  const name = `${process.pid}-${crypto.randomUUID()}`;
  const outDir = path.join(root, "dist/source");
  const entry = files
    .map((file) => `export * from ${JSON.stringify(path.resolve(root, file))};`)
    .join("\n");
  await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id.endsWith(name) ? `\0${name}` : null),
        load: (id) => (id === `\0${name}` ? entry : null),
      },
    ],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        input: name,
        output: { entryFileNames: `${name}.js`, codeSplitting: false },
      },
    },
  });
  const bundle = path.join(outDir, `${name}.js`);
  try {
    return await import(pathToFileURL(bundle).href);
  } finally {
    await rm(bundle);
  }
}
