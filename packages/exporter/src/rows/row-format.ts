import type { Json, Piece, Revision, UnusedEdit } from "@tracemend/core";
import type { FileSummary, Manifest } from "../manifest.js";

export const SFT = "trajectory_sft.jsonl";
export const DPO = "trajectory_dpo.jsonl";

export interface RowOptions {
  stale: "cut" | "keep" | "branch";
  sft: "edit" | "trace";
  /** The tool list for traces that have none. */
  tools: Json | undefined;
  /** The system prompt for traces that have none. */
  system: string | undefined;
}

/** One annotator's edited trace, ready to become rows. */
export interface EditedTrace {
  revision: Revision;
  traceId: string;
  annotator: string;
}

export interface Rows {
  /** Each row is JSON on one line, without its line end. */
  rows: { file: string; pieces: Piece[] }[];
  /** The reason for each row that the format cannot hold. */
  notWritten: string[];
  unused: UnusedEdit[];
  notes: string[];
}

/** One shape of training files. */
export interface RowFormat {
  /** What `--format` calls it. */
  name: string;
  /** The files that its rows go to. */
  files: readonly string[];
  /** Files that a trainer needs beside the rows, each made from the finished row files. */
  sideFiles?: Record<string, (files: Record<string, FileSummary>, options: RowOptions) => string>;
  /** Lines that tell the user how to train on the export in `folder`. */
  nextSteps?(manifest: Manifest, folder: string): string[];
  /** Throws an `InputError` for options that it cannot honour. */
  checkOptions?(options: RowOptions): void;
  rows(edited: EditedTrace, options: RowOptions): Rows;
}
