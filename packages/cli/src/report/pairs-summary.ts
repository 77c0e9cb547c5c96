import { counted, grouped, type AgreementReport } from "@tracemend/core";
import type { Manifest, Ranking, RunCounts } from "@tracemend/exporter";

const SHOWN_CYCLES = 3;

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const listed = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .map(([name, count]) => `${grouped(count)} ${name}`)
    .join(", ");

/** What `pairs` read, and what of it made no pair. */
export function pairsHeadline({
  runs,
  tasks,
  passed_over: passedOver,
  counts,
}: Manifest & RunCounts): string[] {
  const rest = Object.entries({ ...passedOver, ...counts.left_out });
  return [
    ...(runs > 0 ? [`Read ${counted(runs, "run")} of ${counted(tasks, "task")}.`] : []),
    `Of ${grouped(counts.annotations)} found pairs and votes, ${grouped(counts.exported)} reached a row.`,
    ...(rest.length > 0
      ? ["", "Passed over:", ...rest.map(([why, count]) => `  ${why}: ${grouped(count)}`)]
      : []),
  ];
}

/** The pairs made from comparisons, what would tell their sides apart unread, and what the votes say. */
export function pairsSummary({ shortcuts, rankings }: Manifest): string[] {
  if (!shortcuts) return rankingLines(rankings ?? []);
  const { pairs, by_source: sources, by_scope: scopes, length, generator, too_easy: easy } = shortcuts;
  const lean = length.favours === "neither" ? "" : ` (the chosen side is the ${length.favours})`;
  const byGenerator = generator
    ? `is right in ${percent(generator.accuracy)} of the ${counted(generator.pairs, "pair")} with both named`
    : "is unknown: no pair names both policies";
  return [
    "",
    `${counted(pairs, "pair")} of runs: ${listed(sources)}; ${listed(scopes)}.`,
    "Shortcuts, where chance is right in 50%:",
    `  length alone is right in ${percent(length.accuracy)}${lean}`,
    `  the generator alone ${byGenerator}`,
    `  too-easy negatives: ${percent(easy)}`,
    ...rankingLines(rankings ?? []),
  ];
}

export function rankingLines(rankings: readonly Ranking[]): string[] {
  const cycle = (names: string[]): string => `  cycle: ${[...names, names[0]].join(" > ")}`;
  return rankings.flatMap(
    ({ criterion, votes, runs, groups, cycles, first_cycles: first, alpha, policies }) => [
      "",
      `${criterion ?? "No criterion"}: ${counted(votes, "vote")} on ${counted(runs, "run")} in ${counted(groups, "disconnected group")}, ` +
        `${counted(cycles, "cycle")}${alpha === null ? "" : `, alpha ${alpha.toFixed(2)}`}.`,
      ...first.slice(0, SHOWN_CYCLES).map(cycle),
      ...(policies?.groups ?? []).map(({ scores, bounded }) => {
        const list = scores.map(({ name, score }) => `${name} ${score.toFixed(2)}`).join(", ");
        return `  Bradley-Terry scores: ${list}${bounded ? "" : " (some never lost, so only the order holds)"}`;
      }),
      ...(policies?.cycles ?? []).map(cycle),
    ],
  );
}

export function agreementLines({ edited_step: edited, labels }: AgreementReport): string[] {
  const all = Object.entries({ ...(edited && { "which step was edited": edited }), ...labels });
  const lines = all.map(([question, { alpha, units }]) => {
    return `  ${question}: ${alpha?.toFixed(2) ?? "undefined, as all answers are alike"} (${grouped(units)} judged twice or more)`;
  });
  return lines.length > 0 ? ["", "Agreement between annotators (Krippendorff's alpha):", ...lines] : [];
}
