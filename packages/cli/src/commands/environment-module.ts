import { InputError } from "@tracemend/core";
import { withoutCredentials } from "@tracemend/exporter";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { printable } from "../report/print.js";
import type { ProgressBar } from "../report/progress.js";

/** Runs work that Ctrl-C may stop. A module runs in this process, so meanwhile what it logs goes to stderr. */
export async function hostingEnvironment<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { log, info, debug } = console;
  Object.assign(console, { log: console.error, info: console.error, debug: console.error });
  try {
    return await interruptibly(work);
  } finally {
    Object.assign(console, { log, info, debug });
  }
}

const START_FAULTS: unknown[] = ["start_failed", "model_unavailable"];

/** The same for a batch. An environment or a model that cannot be reached is no wrong input, and gives no result. */
export async function unlessStartFails<Result>(
  progress: ProgressBar,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await hostingEnvironment(work);
  } catch (error) {
    if (!(error instanceof InputError) || !START_FAULTS.includes(error.problem.code)) throw error;
    console.error(`tracemend: ${printable(await withoutCredentials(error.message))}`);
    return void exitWith(EXIT.problems);
  } finally {
    progress.clear();
  }
}

/** A module may have left a timer or a socket open, which would keep the command from ending. */
export function exitWith(code: number): void {
  process.exitCode = code;
  setTimeout(() => process.stdout.write("", () => process.exit()), 1000).unref();
}
