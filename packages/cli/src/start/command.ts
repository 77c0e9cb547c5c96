// The entry of command.cjs, which holds all of the command. See load-command.ts.
import type { Worker } from "node:worker_threads";
import { exportHere, serveExport, threadHost, type ThreadHost, workOnSlices } from "@tracemend/files";
import { runProgram } from "../program.js";
import { spareCompiler, tuneCompiler } from "./tune-compiler.js";

/** `workers` gives the further threads for a large file. */
function ownProcess(workers: () => Worker[]): void {
  Object.assign(threadHost, {
    workers,
    onLargeInput: tuneCompiler,
    onWarm: spareCompiler,
  } satisfies ThreadHost);
}

export function runCommand(workers: () => Worker[]): Promise<void> {
  ownProcess(workers);
  return runProgram();
}

export function runExportProcess(workers: () => Worker[]): void {
  ownProcess(workers);
  serveExport(exportHere);
}

export function runWorker(): void {
  tuneCompiler();
  workOnSlices();
}
