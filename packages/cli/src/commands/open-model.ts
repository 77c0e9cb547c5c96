import { Model } from "@tracemend/replay";
import { proposeByModel } from "@tracemend/suggest";
import type { SiteModel } from "@tracemend/workbench";
import { type ModelFlags, modelOptionsIn } from "./model-flags.js";

/** One client serves proposals and Continue, so that `--max-requests` counts both. */
export function openModel(flags: ModelFlags): SiteModel & { client: Model } {
  const client = new Model(modelOptionsIn(flags));
  return { client, name: client.name, propose: (trace, options) => proposeByModel(trace, client, options) };
}
