import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ensureBuilt } from "./ensure-built.js";
import { root } from "./project.js";
import { releaseFiles, releaseManifest } from "./release-files.js";

const { GITHUB_REPOSITORY, GITHUB_SERVER_URL = "https://github.com" } = process.env;

try {
  const repository = GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
  const manifest = releaseManifest({ tag: process.argv[2], repository });
  await ensureBuilt("module");
  mkdirSync(path.join(root, "dist/release"), { recursive: true });
  for (const [name, bytes] of Object.entries(releaseFiles(manifest))) {
    writeFileSync(path.join(root, "dist/release", name), bytes);
    console.log(`Wrote dist/release/${name}`);
  }
  if (!repository) {
    console.log("GITHUB_REPOSITORY is not set, so the manifest has no download address.");
    console.log(`To install by hand, unpack the zip into Data/modules/${manifest.id}.`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
