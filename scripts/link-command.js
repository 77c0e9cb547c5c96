import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "tsup";
import { toCommonJs } from "./to-common-js.js";

const SAVE_BYTECODE = `
  const { saveBytecode } = await import(process.argv[1]);
  process.on("exit", saveBytecode);`;

/**
 * Makes command.cjs of the bundles that esbuild wrote, and has it export the example once. The bytecode of all
 * that this runs is saved for packages/cli/src/start/load-command.ts to start from.
 */
export async function linkCommand(folder, bundles) {
  await toCommonJs(folder, ["command"], "command-[hash]", "allow-extension");
  for (const bundle of bundles) rmSync(bundle);
  const options = { target: "node20", splitting: false, config: false, silent: true, outDir: folder };
  const starts = ["tracemend", "export-process"].map((name) => `packages/cli/src/start/${name}.ts`);
  await build({ ...options, format: "esm", entry: starts });
  // A thread is ready sooner without the loader of ES modules.
  const entry = { worker: "packages/cli/src/start/worker.ts" };
  await build({ ...options, format: "cjs", entry, define: { "import.meta.url": "__filename" } });
  const out = mkdtempSync(join(tmpdir(), "tracemend-build-"));
  try {
    const bin = pathToFileURL(resolve(folder, "tracemend.js")).href;
    const command = [bin, "export", "examples/export.json", "--out", out];
    execFileSync(process.execPath, ["--input-type=module", "--eval", SAVE_BYTECODE, ...command]);
  } finally {
    rmSync(out, { recursive: true });
  }
}
