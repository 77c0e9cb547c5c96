import { type Correction, Json, type PassCount, type Revision, type StepAxis } from "@tracemend/core";

export interface RowOptions {
  stale: "cut" | "keep" | "branch";
  sft: "edit" | "trace";
  /** The question that rows of step labels answer. */
  stepAxis: StepAxis;
  /** The tool list for traces that have none. */
  tools: Json | undefined;
  /** The system prompt for traces that have none. */
  system: string | undefined;
  /** The discount of returns. */
  gamma: number;
}

export const DEFAULT_ROW_OPTIONS: RowOptions = {
  stale: "cut",
  sft: "edit",
  stepAxis: "valid",
  tools: undefined,
  system: undefined,
  gamma: 0.99,
};

/** One annotator's edited trace, ready to become rows. */
export interface EditedTrace extends Pick<
  Correction,
  "labels" | "intent" | "forbidden" | "replay" | "origin" | "kind"
> {
  revision: Revision;
  traceId: string;
  annotator: string;
  /** Where a model made the labels: its tries, by step. */
  labelSamples?: ReadonlyMap<number | null, PassCount>;
}
