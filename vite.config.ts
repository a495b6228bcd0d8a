import { readdirSync } from "node:fs";
import { defineConfig, type UserConfig } from "vite";

const partials = readdirSync(new URL("templates/partials", import.meta.url)).map((file) =>
  file.replace(/\.hbs$/, ""),
);

/** The notices of the libraries that a build bundles. */
const license = { fileName: "licenses.md" };

/** One build per `--mode`; any other mode serves or builds the web page. */
const builds: Record<string, UserConfig> = {
  module: {
    base: "./",
    define: { PARTIALS: JSON.stringify(partials) },
    build: {
      outDir: "dist/module",
      license,
      sourcemap: true,
      modulePreload: false,
      rolldownOptions: {
        input: "src/main.ts",
        output: { entryFileNames: "main.js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  },
  package: {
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

export default defineConfig(({ mode }) => builds[mode] ?? web);
