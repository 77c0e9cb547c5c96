import {
  type Comparison,
  type Correction,
  criterionOf,
  forbids,
  InputError,
  NEGATIVE_SOURCES,
  type NegativeSource,
  problemOf,
  type Reading,
  type Run,
  runKey,
  taskKey,
  runOf,
  type Trace,
  unknownOption,
} from "@tracemend/core";
import type { RowOptions } from "../rows/row-format.js";
import { toolsOf } from "../rows/turns/history.js";
import { variantOf } from "./pair.js";
import { type Perturbation, PERTURBATIONS, perturbed } from "./perturb.js";
import { negativeFor } from "./rank-runs.js";
import { shuffled } from "./seeded.js";
import { spoilt } from "./spoil.js";

/** The most runs of one task that are compared with each other. */
const MOST_RUNS = 200;

export interface PairOptions {
  /** By default all, but perturbations only if `perturb` names some. */
  negatives?: readonly NegativeSource[] | undefined;
  perturb?: readonly Perturbation[] | undefined;
  /** The policies that are older or weaker than the others. */
  weaker?: readonly string[] | undefined;
  /** Perturbs the runs that nobody has judged, too. */
  assumeGood?: boolean | undefined;
  /** The most pairs of two recorded runs that one task gives: 20 by default. */
  maxPerTask?: number | undefined;
  seed?: number | undefined;
}

export interface RunCounts {
  runs: number;
  tasks: number;
  /** What made no pair, each with how often. */
  passed_over: Record<string, number>;
}

interface Held {
  trace: Trace;
  run: Run;
  key: string;
  /** What its annotators found. One objection outweighs any approval. */
  finding: "good" | "bad" | undefined;
}

/** Turns runs into comparisons. It holds every run in memory, since those of one task may come in any order. */
export class PairBuilder {
  readonly counts: RunCounts = { runs: 0, tasks: 0, passed_over: {} };
  private readonly tasks = new Map<string, Map<string, Held>>();
  private readonly sources: readonly NegativeSource[];
  private readonly kinds: readonly Perturbation[];

  constructor(
    private readonly options: PairOptions,
    private readonly rows: RowOptions,
  ) {
    const { negatives, perturb, weaker, maxPerTask = 1, seed = 0 } = options;
    for (const name of negatives ?? [])
      if (!NEGATIVE_SOURCES.includes(name)) throw unknownOption(name, NEGATIVE_SOURCES);
    for (const name of perturb ?? [])
      if (!PERTURBATIONS.includes(name)) throw unknownOption(name, PERTURBATIONS);
    if (!Number.isInteger(maxPerTask) || maxPerTask < 1 || !Number.isInteger(seed))
      throw new InputError({
        cause: "the seed or the pairs per task is no whole number.",
        remedy: "Give 1 or more.",
      });
    if (negatives?.includes("weaker_model") && !weaker?.length)
      throw new InputError({
        cause: "nothing says which model is weaker.",
        remedy: "Name it with --weaker.",
      });
    this.sources = negatives ?? NEGATIVE_SOURCES;
    this.kinds = perturb ?? (negatives?.includes("perturbation") ? PERTURBATIONS : []);
  }

  /** Votes, problems and what was left out pass through. Ends with an `InputError` if there is no comparison. */
  async *pairs(readings: AsyncIterable<Reading>): AsyncGenerator<Reading> {
    let [comparisons, problem] = [0, undefined as InputError | undefined];
    for await (const reading of this.made(readings)) {
      comparisons += Number(reading.kind === "comparison");
      if (reading.kind === "problem") problem ??= new InputError(reading.problem);
      yield reading;
    }
    if (comparisons > 0) return;
    const { runs, tasks, passed_over: passedOver } = this.counts;
    const reasons = Object.entries(passedOver).map(([reason, count]) => `\n  ${reason}: ${count}`);
    // No problems.jsonl is written now, and the faulty record may be the very reason.
    if (problem) throw problem;
    throw new InputError({
      cause: `no pair can be made (runs: ${runs}, tasks: ${tasks}).${reasons.join("")}`,
      remedy:
        "Give runs of one task a task_id and a reward or success, or use --weaker or --perturb (docs/preferences.md).",
    });
  }

  private async *made(readings: AsyncIterable<Reading>): AsyncGenerator<Reading> {
    for await (const reading of readings) {
      if (reading.kind === "left_out" || reading.kind === "problem" || reading.kind === "comparison")
        yield reading;
      else yield* this.take(reading);
    }
    const tasks = [...this.tasks.values()].map((runs) => [...runs.values()]);
    const policies = new Set(tasks.flat().flatMap(({ run }) => run.policy ?? []));
    const stranger = this.options.weaker?.find((name) => !policies.has(name));
    if (stranger !== undefined) {
      const remedy =
        policies.size > 0
          ? `The policies are: ${[...policies].join(", ")}.`
          : "Give each run a policy_version.";
      throw new InputError({ cause: `no run is by the policy "${stranger}".`, remedy });
    }
    for (const held of tasks) {
      const runs = held.filter(({ run }) => run.ending !== "infrastructure_error");
      this.passOver("runs that ended in an infrastructure error", held.length - runs.length);
      yield* this.ranked(runs);
      if (this.kinds.length > 0) yield* this.perturbed(runs);
    }
  }

  private take({ trace, edits, confirmed, labels, intent, annotator, place, time }: Correction): Reading[] {
    try {
      const run = runOf(trace);
      if (variantOf(trace) !== "recorded") return this.passOver("corrected runs, which have no score");
      const held = this.hold(trace, run);
      const isFaulted = labels?.steps.some(forbids);
      if (
        isFaulted ||
        (labels?.outcome ?? "success") !== "success" ||
        (intent !== "corrupt" && edits.length > 0)
      )
        held.finding = "bad";
      else if (labels?.outcome) held.finding ??= "good";
      if (intent !== "corrupt")
        return this.passOver("repairs, whose pairs `export` writes", Number(edits.length > 0));
      if (!this.sources.includes("corruption"))
        return this.passOver("errors put in by a person, which were not asked for");
      const comparison = spoilt({ trace, edits, confirmed, labels }, criterionOf(edits), {
        source: "corruption",
        annotator,
      });
      return comparison
        ? [{ ...comparison, place, time }]
        : this.passOver("tasks to put an error in with no usable edit");
    } catch (error) {
      return [{ kind: "problem", problem: problemOf(error, { ...place, traceId: trace.id, annotator }) }];
    }
  }

  private hold(trace: Trace, run: Run): Held {
    const task = taskKey(trace);
    if (!this.tasks.has(task)) this.counts.tasks = this.tasks.set(task, new Map()).size;
    const [runs, key] = [this.tasks.get(task)!, runKey(trace)];
    if (!runs.has(key)) {
      runs.set(key, { trace, run, key, finding: undefined });
      this.counts.runs++;
    }
    return runs.get(key)!;
  }

  private ranked(all: readonly Held[]): Comparison[] {
    const { weaker = [], maxPerTask = 20, seed = 0 } = this.options;
    const runs = spread(shuffled(all, seed, ({ key }) => key));
    this.passOver(`runs beyond ${MOST_RUNS} of one task`, all.length - runs.length);
    const found = runs.flatMap((better) =>
      runs.flatMap((worse) => {
        const negative = better.finding !== "bad" && negativeFor(better.run, worse.run, this.sources, weaker);
        return negative ? { better, worse, negative } : [];
      }),
    );
    if (found.length === 0)
      this.passOver(
        "tasks with no sound run that is known to be better than another",
        Number(all.length > 0),
      );
    this.passOver(`pairs beyond ${maxPerTask} for one task`, found.length - maxPerTask);
    return shuffled(found, seed, ({ better, worse }) => better.key + worse.key)
      .slice(0, maxPerTask)
      .map(({ better: { trace: a }, worse: { trace: b }, negative }) => {
        return { kind: "comparison", a, b, criterion: "overall", votes: [], negative };
      });
  }

  private *perturbed(runs: readonly Held[]): Generator<Comparison> {
    const best = runs.reduce((most, { run }) => Math.max(most, run.reward ?? most), -Infinity);
    for (const { trace, run, finding } of runs) {
      const { passed, reward, ending } = run;
      const looksBad = ending === "truncated" || (reward !== undefined && (reward <= 0 || reward < best));
      const isGood = passed ?? (finding === "good" || (this.options.assumeGood && !looksBad));
      if (!isGood || finding === "bad") {
        const isUnknown = passed === undefined && finding === undefined && !looksBad;
        this.passOver(
          `runs not perturbed, as they are ${isUnknown ? "not known to be good (--assume-good)" : "not good"}`,
        );
        continue;
      }
      for (const kind of this.kinds) {
        const comparison = perturbed(trace, kind, this.options.seed ?? 0, toolsOf(trace, this.rows));
        if (comparison) yield comparison;
        else this.passOver(`good runs with no step that a ${kind} perturbation is sure to make worse`);
      }
    }
  }

  private passOver(reason: string, count = 1): never[] {
    if (count > 0) this.counts.passed_over[reason] = (this.counts.passed_over[reason] ?? 0) + count;
    return [];
  }
}

/** At most `MOST_RUNS`, taken evenly from the best to the worst, so that a lone pass or failure stays. */
function spread(runs: Held[]): Held[] {
  if (runs.length <= MOST_RUNS) return runs;
  const score = ({ run }: Held): number => run.reward ?? Number(run.passed ?? 0.5);
  const sorted = runs.toSorted((a, b) => score(b) - score(a));
  return Array.from(
    { length: MOST_RUNS },
    (_, at) => sorted[Math.round((at * (runs.length - 1)) / (MOST_RUNS - 1))]!,
  );
}
