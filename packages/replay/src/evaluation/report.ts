import { InputError } from "@tracemend/core";
import { groupsOf } from "@tracemend/exporter";
import * as z from "zod";

/** What a model did at a corrected turn. `error`: the endpoint or the environment gave no way to tell. */
const EVAL_OUTCOMES = ["corrected", "repeated", "other", "not_judged", "error"] as const;

export type EvalOutcome = (typeof EVAL_OUTCOMES)[number];

/** The result at one corrected turn. */
export interface TurnResult {
  id: string;
  trace_id: string;
  annotator: string;
  /** The step of the original; null for the final answer. */
  step: number | null;
  error_type: string;
  /** The tool of the corrected call, or else of the mistaken one. */
  tool: string;
  outcome: EvalOutcome;
  /** With an environment, the verifier passed the model's run. Without one, the model made the correction. */
  passed: boolean;
  /** The start of the model's turn, with credentials replaced. */
  answer?: string | undefined;
  /** What went wrong, or how a run ended that never came to the verifier. */
  detail?: string | undefined;
}

/** `turns` is the sum of the outcomes. */
export type EvalCounts = Record<"turns" | "passed" | EvalOutcome, number>;

/** How an evaluation differs from an earlier one, on the turns that both judged without an error. */
export interface EvalComparison {
  model: string;
  turns: number;
  passed_before: number;
  passed_now: number;
  /** The ids of the turns that pass now and did not, and the reverse. */
  fixed: string[];
  regressed: string[];
}

export interface EvalReport {
  format_version: 1;
  model: string;
  /** Whether `passed` is a verifier's verdict. */
  verified: boolean;
  environment?: string | undefined;
  /** A checksum of the system prompt, if another was given. */
  system?: string | undefined;
  /** The share of all turns that passed. One that is not judged, or has an error, did not. */
  pass_rate: number;
  counts: EvalCounts;
  by_error_type: Record<string, EvalCounts>;
  by_tool: Record<string, EvalCounts>;
  /** Annotations that gave no turn to ask at, by reason. */
  not_asked: Record<string, number>;
  /** What is wrong with each annotation that could not be read or used. */
  problems: string[];
  /** `unanswered` counts the turns that the endpoint's fault or the cap of requests left open. */
  usage: Record<
    "requests" | "unanswered" | "reused" | "input_tokens" | "output_tokens" | "uncounted",
    number
  >;
  comparison?: EvalComparison | undefined;
  turns: TurnResult[];
}

export function countsOf(turns: readonly TurnResult[]): EvalCounts {
  const counts = {
    turns: turns.length,
    passed: 0,
    corrected: 0,
    repeated: 0,
    other: 0,
    not_judged: 0,
    error: 0,
  };
  for (const { outcome, passed } of turns) {
    counts[outcome]++;
    counts.passed += Number(passed);
  }
  return counts;
}

/** The largest group comes first. */
export function countsBy(
  turns: readonly TurnResult[],
  key: "error_type" | "tool",
): Record<string, EvalCounts> {
  const groups = groupsOf(turns, (turn) => turn[key]).sort((a, b) => b.length - a.length);
  return Object.fromEntries(groups.map((group) => [group[0]![key], countsOf(group)]));
}

const baselineSchema = z.object({
  format_version: z.literal(1),
  model: z.string(),
  verified: z.boolean(),
  turns: z.array(z.object({ id: z.string(), outcome: z.enum(EVAL_OUTCOMES), passed: z.boolean() })),
});

type Baseline = z.infer<typeof baselineSchema>;

/** An earlier report. Throws an `InputError` if it is none, or if it cannot be compared with one of these turns. */
export function baselineOf(given: unknown, verified: boolean, ids: ReadonlySet<string>): Baseline {
  const { data } = baselineSchema.safeParse(given);
  const refusal = (cause: string, remedy: string): InputError => new InputError({ cause, remedy });
  if (!data)
    throw refusal(
      "the report to compare with is not one of `tracemend eval`.",
      "Give what its --json printed.",
    );
  if (data.verified !== verified) {
    const cause = `the earlier report was made ${data.verified ? "with" : "without"} --env, so a pass means another thing in it.`;
    throw refusal(cause, "Run both alike.");
  }
  if (!data.turns.some(({ id }) => ids.has(id)))
    throw refusal(
      "the earlier report has none of these corrected turns.",
      "Run both on the same corrections.",
    );
  return data;
}

export function compareWith(baseline: Baseline, turns: readonly TurnResult[]): EvalComparison {
  const isJudged = ({ outcome }: { outcome: EvalOutcome }): boolean => outcome !== "error";
  const before = new Map(baseline.turns.filter(isJudged).map(({ id, passed }) => [id, passed]));
  const shared = turns.filter((turn) => isJudged(turn) && before.has(turn.id));
  const changed = shared.filter(({ id, passed }) => passed !== before.get(id));
  return {
    model: baseline.model,
    turns: shared.length,
    passed_before: shared.filter(({ id }) => before.get(id)).length,
    passed_now: countsOf(shared).passed,
    fixed: changed.flatMap(({ id, passed }) => (passed ? id : [])),
    regressed: changed.flatMap(({ id, passed }) => (passed ? [] : id)),
  };
}
