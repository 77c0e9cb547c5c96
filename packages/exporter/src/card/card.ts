import { grouped } from "@tracemend/core";
import { filledFiles } from "../trainers/readme.js";
import { type Fact, fact, type Section } from "./blocks.js";
import type { Evidence } from "./evidence.js";
import { authorship, contents } from "./sections/content.js";
import { accuracy, criteria, pairs } from "./sections/judgement.js";
import { environments, privacy, splits } from "./sections/release.js";

/** What a dataset's card says. */
export interface Card {
  format_version: 1;
  name: string;
  description: string | null;
  rows: number;
  audit_passed: boolean;
  /** The few figures that stand at the top. */
  headline: Fact[];
  sections: Section[];
}

export function cardOf(evidence: Evidence): Card {
  const { manifest, survey, audit, statements } = evidence;
  const rows = filledFiles(manifest.files).reduce((sum, { path }) => sum + manifest.files[path]!.rows, 0);
  const { edited, comparisons } = survey.counts;
  return {
    format_version: 1,
    name: statements.name ?? "Corrected agent traces",
    description: statements.description ?? null,
    rows,
    audit_passed: audit.passed,
    headline: [
      fact("Rows", grouped(rows)),
      fact("Traces", grouped(survey.traces.size)),
      comparisons > edited ? fact("Comparisons", grouped(comparisons)) : fact("Corrections", grouped(edited)),
      fact("Annotators", grouped(survey.tallies.annotators.size)),
    ],
    sections: [contents, authorship, criteria, pairs, accuracy, environments, splits, privacy].map(
      (section) => section(evidence),
    ),
  };
}
