import { InputError, nearestName } from "@tracemend/core";
import * as z from "zod";
import { sectionOf } from "../config-section.js";
import { type Redacted, REDACTED } from "../manifest/privacy.js";
import type { DeletionList } from "./deletion-list.js";

export interface PrivacyOptions {
  /** What is replaced beside credentials. */
  redact?: readonly Redacted[] | undefined;
  /** Writes credentials as they are. */
  keepCredentials?: boolean | undefined;
  /** Whose work, and which traces, no export may hold. It adds to the folder's earlier lists; `{}` lifts those. */
  delete?: DeletionList | undefined;
  /** Takes these entries off the folder's earlier lists. */
  restore?: DeletionList | undefined;
  /** Leaves out what is older than this, and what has no known age. Null lifts an earlier export's limit. */
  retentionDays?: number | null | undefined;
}

export function redactedBy({ redact = [], keepCredentials }: PrivacyOptions): Redacted[] {
  return REDACTED.filter((name) => redact.includes(name) || (name === "credentials" && !keepCredentials));
}

/** The options in the `privacy` section of a parsed configuration. Throws an `InputError` for a mistake. */
export function privacyFromConfig(config: unknown): PrivacyOptions {
  refuseMisplacedKeys(config);
  const section = sectionOf(config, "privacy", () => {
    const id = z.union([z.string(), z.int().transform(String)], "expected an id; put it in quotes");
    const ids = z
      .array(id)
      .nullable()
      .transform((entries) => entries ?? []);
    const list = z.strictObject({ traces: ids, annotators: ids }).partial().optional();
    return z.strictObject({
      redact: z.array(z.enum(REDACTED)).optional(),
      keep_credentials: z.boolean().optional(),
      delete: list,
      restore: list,
      retention_days: z.number().positive().nullable().optional(),
    });
  });
  return {
    redact: section?.redact,
    keepCredentials: section?.keep_credentials,
    delete: section?.delete,
    restore: section?.restore,
    retentionDays: section?.retention_days,
  };
}

const SECTION_KEYS = ["redact", "keep_credentials", "delete", "restore", "retention_days"];
const LIST_KEYS = ["traces", "annotators"];

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === "object" && value !== null ? Object.entries(value) : [];

const hasKeyLike = (value: unknown, names: readonly string[]): boolean =>
  entriesOf(value).some(([key]) => nearestName(key, names));

/**
 * Throws an `InputError` for a privacy rule outside the `privacy` section, as one wrong indent gives. Unknown keys
 * as such must pass, since the file may be a Potato project's.
 */
function refuseMisplacedKeys(config: unknown): void {
  const hasSection = entriesOf(config).some(([key]) => key === "privacy");
  const topKeys = hasSection ? [...SECTION_KEYS, ...LIST_KEYS] : SECTION_KEYS;
  // With aliases, YAML can contain itself.
  const seen = new Set<unknown>();
  const visit = (parent: unknown, path: string[]): void => {
    if (seen.has(parent)) return;
    seen.add(parent);
    for (const [key, value] of entriesOf(parent)) {
      if (path.length === 0 && key === "privacy") continue;
      const isRule =
        (path.length === 0 && nearestName(key, topKeys)) ||
        (nearestName(key, ["privacy"]) && hasKeyLike(value, SECTION_KEYS)) ||
        (/^del/i.test(key) && hasKeyLike(value, LIST_KEYS));
      if (isRule) {
        throw new InputError({
          field: [...path, key].join("."),
          cause: "this looks like a privacy rule, and has no effect where it stands.",
          remedy:
            'Put it under "privacy:", which stands at the top level, not indented. See docs/privacy.md.',
        });
      }
      visit(value, [...path, key]);
    }
  };
  visit(config, []);
}
