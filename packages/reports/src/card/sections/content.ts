import { counted, grouped } from "@tracemend/core";
import { filledFiles } from "@tracemend/rows";
import {
  type ChartBar,
  chart,
  fact,
  type Fact,
  facts,
  histogram,
  outOf,
  type CardSection,
  spread,
  stated,
  table,
  text,
} from "../blocks.js";
import { annotatorCount, type Evidence } from "../evidence.js";
import { languageName } from "../languages.js";

export function contents({ manifest, survey, scored, languages, statements }: Evidence): CardSection {
  const { counts, tallies, traces } = survey;
  const files = filledFiles(manifest.files);
  const splits = [...new Set(files.map(({ split }) => split))];
  const rows = [...new Set(files.map(({ config }) => config))].map((config) => [
    config,
    ...splits.map((split) => {
      const file = files.find((other) => other.config === config && other.split === split);
      return grouped(file ? manifest.files[file.path]!.rows : 0);
    }),
  ]);
  const tasks = new Set(scored.map(({ task, traceId }) => task || traceId)).size;
  const putIn = counts.corruptions > 0 ? ` (${grouped(counts.corruptions)} to put an error in)` : "";
  const sampled = languages.total < traces.size ? `a sample of ${grouped(languages.total)} traces` : "traces";
  return {
    title: "Tasks, languages, lengths and sources",
    blocks: [
      facts(
        stated("Sources", "sources", statements.sources),
        statements.languages &&
          stated("Languages", "languages", statements.languages.map(languageName).join(", ")),
        fact("Traces", grouped(traces.size)),
        tasks > 0 &&
          counts.comparisons === 0 &&
          fact("Tasks", `${grouped(tasks)}, counting one task id or nearly the same prompt once`),
        fact(
          "Records",
          `${grouped(counts.edited)} edited${putIn}, ${grouped(counts.unedited)} unedited, ${counted(counts.comparisons, "comparison")}`,
        ),
        fact("Steps in a trace", spread(survey.steps)),
        fact("Characters in a trace", spread(survey.characters)),
      ),
      ...table(`Rows, in the ${String(manifest.options.format)} format`, ["Config", ...splits], rows),
      ...histogram("Steps in a trace", "traces", survey.steps),
      ...histogram("Characters in a trace", "traces", survey.characters),
      ...chart(
        "Language of the task, as detected",
        sampled,
        [...languages].map(([code, count]): ChartBar => [languageName(code), count]),
      ),
      ...chart("Format of the source", "traces", tallies.formats),
      ...chart("Tools called", "calls", tallies.tools),
    ],
  };
}

export function authorship(evidence: Evidence): CardSection {
  const {
    survey: { counts, tallies },
    statements,
  } = evidence;
  const of = (name: string): number => tallies.authors.get(name) ?? 0;
  const sum = (how: string): number =>
    of(`${how} for model`) + of(`${how} for user`) + of(`${how} for environment`);
  const turns = of("model") + of("continued") + of("typed for model") + of("suggested for model");
  return {
    title: "Written by models and by people",
    blocks: [
      facts(
        stated("Who annotated", "annotators", statements.annotators),
        fact("Annotators", grouped(annotatorCount(evidence))),
        counts.corrections > 0 &&
          fact(
            "Of the corrected turns, annotators typed",
            outOf(of("typed for model"), turns).replace(" (", " characters ("),
          ),
        counts.corrections > 0 &&
          fact("Corrections begun from a proposal", outOf(counts.suggested, counts.corrections)),
        ...proposalFacts(evidence),
      ),
      text(
        counts.corrections > 0
          ? "Shares are of the characters in the corrected traces. An annotator is credited with what a diff shows as inserted. The data cannot tell whether an annotator, or a user in a trace, is a person."
          : "No record holds a correction, so the turns are the model's own, apart from errors put in on purpose.",
      ),
      ...chart("Who wrote the corrected traces", "characters", [
        ["the model", of("model")],
        ["a model that went on from an edit", of("continued")],
        ["annotators", sum("typed")],
        ["a proposal, and annotators who began from one", sum("suggested")],
        ["users and prompts", of("user")],
        ["tools and environment", of("environment")],
        ["the environment, in a replay", of("replayed")],
      ]),
      ...chart("Proposed by", "corrections", tallies.proposers),
      ...chart("Model that went on from an edit", "turns", tallies.continuations),
      ...chart("Model that made the run", "traces", tallies.policies),
    ],
  };
}

const PROPOSAL_USES = {
  unchanged: "Proposals accepted unchanged",
  changed: "Proposals accepted with changes",
  unknown: "Predictions accepted, with changes or without",
  discarded: "Proposals whose edits a person took back",
  verified: "Proposals that only a verifier passed",
};

function proposalFacts({ manifest }: Evidence): Fact[] {
  const { proposals, counts_by_code: codes } = manifest;
  const rejected = codes?.left_out?.proposal_rejected ?? 0;
  const counts = Object.entries(PROPOSAL_USES).map(([use, label]) => ({
    label,
    count: proposals?.[use as keyof typeof PROPOSAL_USES] ?? 0,
  }));
  counts.push({ label: "Proposals rejected", count: rejected });
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  return counts.filter(({ count }) => count > 0).map(({ label, count }) => fact(label, outOf(count, total)));
}
