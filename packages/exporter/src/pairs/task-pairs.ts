import { type Comparison, NOT_PAIRED, type NotPairedReason } from "@tracemend/core";
import { type RowOptions, toolsOf } from "@tracemend/rows";
import { shuffled } from "../compact/seeded.js";
import type { TaskRun } from "./held-runs.js";
import type { PairSettings } from "./pair-options.js";
import { perturbed } from "./perturb.js";
import { negativeFor } from "./rank-runs.js";

/** The most runs of one task that are compared with each other. */
const MOST_RUNS = 200;

/** Counts what made no pair. */
type PassOver = (reason: NotPairedReason, count?: number) => void;

/** The pairs of two recorded runs, of which one is known to be better. */
export function rankedPairs(
  all: readonly TaskRun[],
  settings: PairSettings,
  passOver: PassOver,
): Comparison[] {
  const { negatives, weaker, maxPerTask, seed } = settings;
  const runs = spread(shuffled(all, seed, ({ key }) => key));
  passOver(NOT_PAIRED.too_many_runs(MOST_RUNS), all.length - runs.length);
  const found = runs.flatMap((better) =>
    runs.flatMap((worse) => {
      const negative = better.finding !== "bad" && negativeFor(better.run, worse.run, negatives, weaker);
      return negative ? { better, worse, negative } : [];
    }),
  );
  if (found.length === 0) passOver(NOT_PAIRED.no_better_run, Number(all.length > 0));
  passOver(NOT_PAIRED.too_many_pairs(maxPerTask), found.length - maxPerTask);
  const drawn = shuffled(found, seed, ({ better, worse }) => better.key + worse.key).slice(0, maxPerTask);
  const runsDrawn = new Set(drawn.flatMap(({ better, worse }) => [better, worse]));
  const traces = new Map(Array.from(runsDrawn, (run) => [run, run.trace()]));
  return drawn.map(({ better, worse, negative }) => {
    const [a, b] = [traces.get(better)!, traces.get(worse)!];
    return { kind: "comparison", a, b, criterion: "overall", votes: [], negative };
  });
}

/** Each good run against its copies with an error put in. */
export function* perturbedPairs(
  runs: readonly TaskRun[],
  settings: PairSettings,
  rows: RowOptions,
  passOver: PassOver,
): Generator<Comparison> {
  const best = runs.reduce((most, { run }) => Math.max(most, run.reward ?? most), -Infinity);
  for (const held of runs) {
    const { run, finding } = held;
    const { passed, reward, ending } = run;
    const looksBad = ending === "truncated" || (reward !== undefined && (reward <= 0 || reward < best));
    const isGood = passed ?? (finding === "good" || (settings.assumeGood && !looksBad));
    if (!isGood || finding === "bad") {
      const isUnknown = passed === undefined && finding === undefined && !looksBad;
      passOver(isUnknown ? NOT_PAIRED.not_known_good : NOT_PAIRED.not_good);
      continue;
    }
    const trace = held.trace();
    for (const kind of settings.perturb) {
      const comparison = perturbed(trace, kind, settings.seed, toolsOf(trace, rows));
      if (comparison) yield comparison;
      else passOver(NOT_PAIRED.nothing_to_perturb(kind));
    }
  }
}

/** At most `MOST_RUNS`, taken evenly from the best to the worst, so that a lone pass or failure stays. */
function spread(runs: TaskRun[]): TaskRun[] {
  if (runs.length <= MOST_RUNS) return runs;
  const score = ({ run }: TaskRun): number => run.reward ?? Number(run.passed ?? 0.5);
  const sorted = runs.toSorted((a, b) => score(b) - score(a));
  return Array.from(
    { length: MOST_RUNS },
    (_, at) => sorted[Math.round((at * (runs.length - 1)) / (MOST_RUNS - 1))]!,
  );
}
