import { readdirSync } from "node:fs";
import { defineConfig, type Plugin, type UserConfig } from "vite";

const partials = readdirSync(new URL("templates/partials", import.meta.url)).map((file) =>
  file.replace(/\.hbs$/, ""),
);

/** The notices of the libraries that a build bundles. */
const license = { fileName: "licenses.md" };

/**
 * Foundry loads `lang` itself, so a second copy would only be a quarter more to load at start-up.
 * The words that go into stored tables stay: they must not wait for Foundry's language.
 */
const leaveLangToFoundry: Plugin = {
  name: "leave-lang-to-foundry",
  enforce: "pre",
  transform(json, id) {
    if (!id.endsWith("/lang/en.json")) return null;
    const lang = JSON.parse(json) as { ZONES_AND_ODDS: Record<string, unknown> };
    const { Table, Zone } = lang.ZONES_AND_ODDS;
    return { code: JSON.stringify({ ZONES_AND_ODDS: { Table, Zone } }), map: { mappings: "" } };
  },
};

/** One build per `--mode`; any other mode serves or builds the web page. */
const builds: Record<string, UserConfig> = {
  module: {
    plugins: [leaveLangToFoundry],
    define: { PARTIALS: JSON.stringify(partials) },
    build: {
      outDir: "dist/module",
      target: "es2023",
      license,
      sourcemap: true,
      // As a library, it is spared the code that preloads a web page's chunks.
      lib: { entry: "src/main.ts", formats: ["es"] },
      rolldownOptions: {
        // Lets the lazy chunks import from `main.js`, so that start-up takes one request.
        preserveEntrySignatures: false,
        output: {
          entryFileNames: "main.js",
          chunkFileNames: "[name]-[hash].js",
          minify: true,
          comments: false,
        },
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
