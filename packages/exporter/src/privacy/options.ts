import * as z from "zod";
import { sectionOf } from "../config-section.js";

export const REDACTED = ["credentials", "emails", "phones"] as const;
export type Redacted = (typeof REDACTED)[number];

export interface PrivacyOptions {
  /** What is replaced beside credentials. */
  redact?: readonly Redacted[] | undefined;
  /** Writes credentials as they are. */
  keepCredentials?: boolean | undefined;
  /** Whose work, and which traces, no export may hold. */
  delete?: { traces?: readonly string[] | undefined; annotators?: readonly string[] | undefined } | undefined;
  /** Leaves out what is older than this, and what has no known age. Null lifts an earlier export's limit. */
  retentionDays?: number | null | undefined;
}

export function redactedBy({ redact = [], keepCredentials }: PrivacyOptions): Redacted[] {
  return REDACTED.filter((name) => redact.includes(name) || (name === "credentials" && !keepCredentials));
}

/** What an export did for privacy, as the manifest has it. It names nothing that was replaced or deleted. */
export const privacyReportSchema = z.lazy(() =>
  z.object({
    redacted: z.array(z.enum(REDACTED)),
    /** By kind, the secrets that were replaced. Each counts once for each trace that held it. */
    replaced: z.record(z.string(), z.number()),
    /** The length of each list, and how many entries matched nothing in the input. */
    deletion_list: z.object({ traces: z.number(), annotators: z.number(), unmatched: z.number() }).optional(),
    retention_days: z.number().optional(),
  }),
);

export type PrivacyReport = z.infer<typeof privacyReportSchema>;

/** The options in the `privacy` section of a parsed configuration. Throws an `InputError` for a slip. */
export function privacyFromConfig(config: unknown): PrivacyOptions {
  const section = sectionOf(config, "privacy", () => {
    const id = z.union([z.string(), z.int().transform(String)], "expected an id; put it in quotes");
    const ids = z.array(id).nullish();
    return z.strictObject({
      redact: z.array(z.enum(REDACTED)).optional(),
      keep_credentials: z.boolean().optional(),
      delete: z.strictObject({ traces: ids, annotators: ids }).optional(),
      retention_days: z.number().positive().nullable().optional(),
    });
  });
  const list = section?.delete;
  return {
    redact: section?.redact,
    keepCredentials: section?.keep_credentials,
    delete: list && { traces: list.traces ?? [], annotators: list.annotators ?? [] },
    retentionDays: section?.retention_days,
  };
}
