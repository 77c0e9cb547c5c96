import type { JsonInput } from "@tracemend/core";
import type { ReplayFilesOptions } from "../replay/replay-options.js";

export interface SuggestFilesOptions extends Omit<
  ReplayFilesOptions,
  "env" | "replaceTyped" | "model" | "maxTurns" | "samples" | "onPlan" | "onProgress"
> {
  /** The paths of people's corrections, whose fixes are proposed for other traces with the same fault. */
  like?: string | readonly string[] | undefined;
  /** A model that names the faulty step and writes its fix. It gets at most one request for a trace. */
  model?: ReplayFilesOptions["model"];
  /** What is wrong with the traces, in a person's words. The model writes each fix from it. */
  note?: string | undefined;
  /** The path of an environment's file. Each proposal then gets its real results and its verdict. */
  env?: string | undefined;
  /** The tool list for traces that have none. By default the environment's. */
  tools?: JsonInput | undefined;
  /** Called with how many traces are done. */
  onProgress?: ((count: number) => void) | undefined;
}
