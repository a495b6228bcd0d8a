import { defineConfig, type UserConfig } from "vite";

/** The notices of the libraries that a build bundles. */
const license = { fileName: "licenses.md" };

const worker: UserConfig["worker"] = { rolldownOptions: { output: { sourcemap: false } } };

/** One build per `--mode`; any other mode serves or builds the web page. */
const builds: Record<string, UserConfig> = {
  module: {
    base: "./",
    build: {
      outDir: "dist/module",
      target: "es2023",
      license,
      sourcemap: true,
      lib: { entry: "src/main.ts", formats: ["es"] },
      rolldownOptions: {
        // A chunk that imported `main.js` would run it again when Foundry adds `?v=` to its address.
        output: { entryFileNames: "main.js", codeSplitting: false, minify: true, comments: false },
      },
    },
  },
  package: {
    // Without "browser", whose builds of our libraries need a DOM.
    resolve: { conditions: ["module", "production"] },
    build: {
      outDir: "dist/package",
      license,
      minify: false,
      lib: { entry: "src/index.ts", formats: ["es"], fileName: "index" },
    },
  },
};

const web: UserConfig = {
  root: "src/web",
  base: "./",
  build: { outDir: "../../dist/web", emptyOutDir: true, license },
};

export default defineConfig(({ mode }) => ({ worker, ...(builds[mode] ?? web) }));
