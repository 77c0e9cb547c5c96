import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Json } from "@tracemend/core";
import * as z from "zod";
import { agreementSchema } from "./agreement.js";
import { contradictionsSchema } from "./contradictions.js";
import { type PrivacyReport, privacyReportSchema } from "./privacy.js";
import { proposalsSchema } from "./proposals.js";
import { qualityReportSchema } from "./quality.js";
import { rankingSchema } from "./rankings.js";
import { countsByCode } from "./reason-codes.js";
import { replaysSchema } from "./replays.js";
import { runsReportSchema } from "./runs.js";
import { shortcutsSchema } from "./shortcuts.js";
import { splitReportSchema } from "./splits.js";

export const MANIFEST = "manifest.json";

const tally = z.record(z.string(), z.number());
const fileSummary = z.object({ rows: z.number(), bytes: z.number(), crc32: z.string().optional() });
// The next export removes the files that a manifest names, so a name may not lead out of the folder.
const fileName = z.string().regex(/^(\w[\w.-]*\/)*\w[\w.-]*$/);

const manifestSchema = z.looseObject({
  format_version: z.literal(1),
  generator: z.literal("tracemend"),
  options: z.record(z.string(), z.unknown()),
  /** `annotations` is the sum of the others. */
  counts: z.object({
    annotations: z.number(),
    exported: z.number(),
    unedited: z.number(),
    left_out: tally,
    problems: z.number(),
  }),
  /** Lines of unused_edits.jsonl. */
  unused_edits: z.number(),
  /** Rows that the format cannot hold, by reason. */
  rows_not_written: tally,
  /** Other things worth knowing, each with how often it happened. */
  notes: tally,
  /** Files among the input that were not read, by reason. */
  files_passed_over: tally.optional(),
  /** The four lists of reasons above, each by stable code in place of a sentence. Older exports lack it. */
  counts_by_code: z.record(z.string(), tally).optional(),
  unedited_runs: runsReportSchema.optional(),
  privacy: privacyReportSchema.optional(),
  quality: qualityReportSchema.optional(),
  splits: splitReportSchema.optional(),
  agreement: agreementSchema.optional(),
  contradictions: contradictionsSchema.optional(),
  replays: replaysSchema.optional(),
  proposals: proposalsSchema.optional(),
  shortcuts: shortcutsSchema.optional(),
  rankings: z.array(rankingSchema).optional(),
  files: z.record(fileName, fileSummary),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** The manifest of the export in a folder; undefined if there is none, or it is another program's. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const text = await readFile(join(folder, MANIFEST), "utf8").catch(() => "");
  const json = Json.tryParse(text);
  return json && manifestSchema.safeParse(json.toJSON()).data;
}

/** Some keys of a manifest. Two stages share `privacy`. */
export type StageReport = Partial<Omit<Manifest, "privacy">> & { privacy?: Partial<PrivacyReport> };

/** The manifest that the reports make together, with its keys in the order of the schema. */
export function manifestOf(reports: readonly StageReport[]): Manifest {
  const privacy = Object.assign({}, ...reports.map((report) => report.privacy).reverse()) as PrivacyReport;
  const all = Object.assign({ format_version: 1, generator: "tracemend" }, ...reports, {
    privacy,
  }) as Manifest;
  all.counts_by_code = {
    left_out: countsByCode("left_out", all.counts.left_out),
    rows_not_written: countsByCode("rows_not_written", all.rows_not_written),
    notes: countsByCode("notes", all.notes),
    files_passed_over: countsByCode("files_passed_over", all.files_passed_over),
  };
  const keys = Object.keys(manifestSchema.shape).filter((key) => all[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, all[key]])) as Manifest;
}
