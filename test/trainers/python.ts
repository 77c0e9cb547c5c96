import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { exportDataset } from "@tracemend/exporter";
import { afterAll, expect } from "vitest";
import { root } from "../support/command.js";

/** A folder for one test file, with ways to export into it and to run a script of this suite on it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "tracemend-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const env = {
    ...process.env,
    HF_DATASETS_CACHE: join(folder, "cache"),
    AXOLOTL_DO_NOT_TRACK: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
    // uv installs no bytecode, so a machine that forbids writing it compiles torch again at every import.
    PYTHONDONTWRITEBYTECODE: "",
    OMP_NUM_THREADS: "1",
  };
  const run = (bin, script, args = []) =>
    promisify(execFile)(join(bin, "python"), [join(root, script), ...args], {
      cwd: folder,
      env,
      maxBuffer: 1 << 28,
      timeout: 480_000,
    });
  return {
    folder,
    run,
    export: (name, corrections, options) =>
      exportDataset(corrections, { outDir: join(folder, name), ...options }),
    /** What the script wrote to report.json. */
    async report(bin, script) {
      await run(bin, join("test/trainers", script));
      return JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
    },
  };
}

/** The text under the loss holds the edit, and neither what it replaced nor anything that the model only read. */
export function expectLearnsEdit(text) {
  expect(text).toContain("GOOD");
  expect(text).not.toMatch(/SEEN|BAD/);
}

export function expectRejects(text) {
  expect(text).toContain("BAD");
  expect(text).not.toMatch(/SEEN|GOOD/);
}

/** The arguments of the case `typed`, as Python spells them. */
export const TYPED_AS_LEARNED =
  '"arguments": {"q": "GOOD", "d": "2024-05-01", "n": 1, "x": 1.0, "id": 9007199254740993, "none": null, "p": [0.7, 1e-12]}';
