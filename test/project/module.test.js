import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ensureBuilt } from "../../tools/ensure-built.js";
import { linkModule } from "../../tools/link-module.js";
import { filesUnder, readJson, readText } from "../../tools/project.js";
import { releaseFiles, releaseManifest } from "../../tools/release-files.js";

const manifest = readJson("module.json");
const styles = manifest.styles.map(({ src }) => src);
const languages = manifest.languages.map(({ path }) => path);

beforeAll(() => ensureBuilt("module"));

test("the manifest lists every style sheet and language file", () => {
  expect(styles.toSorted()).toEqual(filesUnder("styles"));
  expect(languages.toSorted()).toEqual(filesUnder("lang"));
});

/** The built script that has this name before its hash. */
const built = (name) =>
  filesUnder("dist/module").find((file) => new RegExp(`/${name}-[\\w-]+\\.js$`).test(file));
const importsOf = (file) =>
  [...readText(file).matchAll(/\b(?:import|from)\s*"\.\/(.+?)"/g)].map(
    ([, name]) => `dist/module/${name}`,
  );
const sourcesOf = (file) => readJson(`${file}.map`).sources.join("\n");

test("a world starts with one script behind the entry, under 350 kB gzipped", () => {
  const [entry, ...others] = manifest.esmodules;
  expect(others).toEqual([]);
  expect(importsOf(entry)).toEqual([built("module")]);
  expect(importsOf(built("module"))).toEqual([]);
  expect(gzipSync(readText(entry) + readText(built("module"))).length).toBeLessThan(350_000);
});

test("the self-check is a script of its own, which shares the module's code", () => {
  expect(importsOf(built("self-check"))).toEqual([built("module")]);
  expect(sourcesOf(built("self-check"))).toContain("self-check/beliefs/");
  expect(sourcesOf(built("module"))).not.toContain("self-check/beliefs/");
});

test("the worker starts without a DOM, and audits a table", () => {
  const listeners = {};
  const replies = [];
  runInNewContext(readText(built("worker")), {
    addEventListener: (type, listener) => (listeners[type] = listener),
    postMessage: (reply) => replies.push(reply),
    TextDecoder,
    TextEncoder,
  });
  const input = { formula: "1d6", results: [{ range: [1, 5], description: "Rats &amp; bats" }] };
  listeners.message({ data: { name: "auditTable", input } });
  expect(replies.at(-1).output).toMatchObject([{ code: "gap", data: { totals: "6" } }]);
});

test("the module bundles a few small libraries, and leaves Handlebars to Foundry", () => {
  const maps = filesUnder("dist/module").filter((file) => file.endsWith(".map"));
  const sources = maps.flatMap((file) => readJson(file).sources);
  const libraries = sources.flatMap((source) => /node_modules\/([^/]+)/.exec(source)?.[1] ?? []);
  expect([...new Set(libraries)].sort()).toEqual([
    "@exodus",
    "chardet",
    "entities",
    "fflate",
    "htmlparser2",
    "morphdom",
    "safe-stable-stringify",
    "valibot",
  ]);
});

test("the module keeps the English of stored tables and of errors' messages", () => {
  const script = readText(built("module"));
  const keys = filesUnder("src").flatMap((file) =>
    [...readText(file).matchAll(/\benglish\(\s*["`]([\w.]+)/g)].map(([, key]) => key),
  );
  const firstSentence = (entry) =>
    typeof entry === "string" ? entry : firstSentence(Object.values(entry)[0]);
  const { ZONES_AND_ODDS } = readJson("lang/en.json");
  const missing = keys.filter((key) => {
    const entry = key.split(".").reduce((at, step) => (step ? at[step] : at), ZONES_AND_ODDS);
    return !script.includes(firstSentence(entry));
  });
  expect([keys.length > 5, missing]).toEqual([true, []]);
});

test("a release holds what its manifest names, and points at its own repository", () => {
  const { version } = manifest;
  const repository = "https://example.org/someone/tables";
  const files = releaseFiles(releaseManifest({ tag: `v${version}`, repository }));
  const zipped = unzipSync(files["module.zip"]);
  expect(strFromU8(zipped["module.json"])).toBe(files["module.json"].toString());
  expect(JSON.parse(files["module.json"])).toMatchObject({
    id: "zones-and-odds",
    manifest: `${repository}/releases/latest/download/module.json`,
    download: `${repository}/releases/download/v${version}/module.zip`,
  });
  const needed = [
    ...manifest.esmodules,
    ...["module", "self-check", "worker"].map(built),
    ...styles,
    ...languages,
    manifest.license,
    manifest.readme,
  ];
  expect(Object.keys(zipped)).toEqual(expect.arrayContaining(needed));
  expect(Object.keys(zipped).filter((file) => /^(test|src|tools)\//.test(file))).toEqual([]);
});

test.each([
  ["https://github.com/Someone/Tables", "https://someone.github.io/Tables/"],
  ["https://github.com/Someone/someone.github.io", "https://someone.github.io/"],
  ["https://example.org/someone/tables", undefined],
  [undefined, undefined],
])("the release of %s links tables to the page at %s", (repository, page) => {
  expect(releaseManifest({ repository }).flags?.["zones-and-odds"].page).toBe(page);
});

test("a tag that is not the version is refused", () => {
  expect(() => releaseManifest({ tag: "v99.0.0" })).toThrow(`needs the tag v${manifest.version}`);
});

test("linking shows Foundry the module alone, and never replaces an installed copy", () => {
  const data = mkdtempSync(path.join(tmpdir(), "foundry-data-"));
  onTestFinished(() => rmSync(data, { recursive: true }));
  expect(() => linkModule(data)).toThrow("no Data/modules");
  const link = path.join(data, "Data/modules/zones-and-odds");
  mkdirSync(link, { recursive: true });
  expect(() => linkModule(data)).toThrow("already exists");
  rmSync(link, { recursive: true });

  expect([linkModule(data), linkModule(path.join(data, "Data"))]).toEqual([link, link]);
  expect(readdirSync(link)).toEqual(["dist", "lang", "module.json", "styles"]);
  const [script] = manifest.esmodules;
  expect(readFileSync(path.join(link, script), "utf8")).toBe(readText(script));
});
