import { test as anyTest } from "vitest";
import { chromiumPath } from "./chromium.js";
import { closePages, shutDown, usual } from "./harness.js";

export { describe, expect } from "vitest";
export * from "./harness.js";

if (!chromiumPath && process.env.REQUIRE_BROWSER) {
  throw new Error("No Chromium or Chrome was found on PATH or in CHROME_PATH.");
}

usual.thrifty = true;

// Fixtures and not hooks: a worker runs this file once, for all of its test files.
const browserTest = anyTest
  // eslint-disable-next-line no-empty-pattern -- Vitest reads what a fixture needs from it.
  .extend("browser", { auto: true, scope: "worker" }, ({}, { onCleanup }) => onCleanup(shutDown))
  .extend("pages", { auto: true }, ({ onTestFinished }) => onTestFinished(closePages));

/** Skipped without a browser. Its pages are closed after it, and an error in one fails it. */
export const test = chromiumPath ? browserTest : anyTest.skip;

/** For what differs in v13: runs once for each version, which `openFoundry` then opens. */
export function testBothVersions(name, run) {
  test.each([13, 14])(`v%i: ${name.replaceAll("%", "%%")}`, async (version) => {
    const before = usual.version;
    usual.version = version;
    try {
      await run(version);
    } finally {
      usual.version = before;
    }
  });
}
