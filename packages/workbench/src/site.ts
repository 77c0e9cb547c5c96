import type { EditOptions, Json, Trace } from "@tracemend/core";
import type { DatasetOptions } from "@tracemend/exporter";
import type { FormatName } from "@tracemend/rows";
import type { ModelFixOptions, ModelOutcome } from "@tracemend/suggest";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import type { DraftStore } from "./draft-store.js";
import type { KnownProposals } from "./proposals/known-proposals.js";
import type { Exported } from "./protocol.js";
import type { SiteEnvironment } from "./runs.js";
import type { Store } from "./store.js";
import type { TraceList } from "./trace-list.js";

/** The model that `--model` names. No request can name another, or its address. */
export interface SiteModel {
  name: string;
  propose: (trace: Trace, options: ModelFixOptions) => Promise<ModelOutcome>;
}

/** All that one server works on. */
export interface Site {
  title: string;
  annotator: string;
  options: EditOptions;
  traces: TraceList;
  /** Those of the input, to begin with. */
  proposals: KnownProposals;
  /** For traces that list none. */
  tools: Json | undefined;
  environment: SiteEnvironment | undefined;
  model: SiteModel | undefined;
  store: Store;
  drafts: DraftStore;
  /** The store that earlier releases chose for this input. */
  formerStorePath: string;
  /** The bundle of page/page.tsx. */
  script: string;
  runExport: (
    choice: { format?: FormatName | undefined } & Pick<DatasetOptions, "stale" | "stepAxis">,
  ) => Promise<Exported>;
}

export const annotatorName = z.string().trim().min(1).max(100);

/** The page tries again after a 503. */
export const stillReading = (): HTTPException =>
  new HTTPException(503, { message: "The server is still reading its input." });

/** The trace that a request names. */
export function traceAt({ traces }: Pick<Site, "traces">, key: string): Trace {
  const trace = traces.get(key);
  if (trace) return trace;
  if (!traces.indexing.done) throw stillReading();
  throw new HTTPException(404, {
    message: "The server no longer has this trace. Was it started on another file?",
  });
}
