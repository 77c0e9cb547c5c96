import {
  contentId,
  describeProblem,
  InputError,
  isCorrection,
  Json,
  type JsonInput,
  type Problem,
  type Reading,
  type Readings,
  toolList,
} from "@tracemend/core";
import {
  acceptWork,
  ChooseAnnotations,
  type PrivacyOptions,
  Redactor,
  runStages,
  tally,
  Where,
  Withholding,
  withoutCredentials,
} from "@tracemend/exporter";
import pMap from "p-map";
import type { Sandbox } from "../environments/sandbox.js";
import { DEFAULT_MAX_TURNS } from "../models/continue-run.js";
import type { Model } from "../models/model.js";
import { askCase } from "./ask-case.js";
import { casesIn, type EvalCase } from "./cases.js";
import { baselineOf, compareWith, countsBy, countsOf, type EvalReport, type TurnResult } from "./report.js";

export interface EvalOptions extends PrivacyOptions {
  /** Make it with `givesUp`, or a dead endpoint is asked about every turn. */
  model: Model;
  /** With it, the model goes on from each corrected turn, and the verifier says whether it passed. */
  sandbox?: Sandbox | undefined;
  /** Asks only about the corrections that match this filter. */
  where?: string | undefined;
  /** Takes the place of each trace's system prompt. */
  system?: string | undefined;
  /** The tool list for traces that have none. By default the environment's. */
  tools?: JsonInput | undefined;
  /** With an environment, how many turns the model may write from each corrected one. By default 20. */
  maxTurns?: number | undefined;
  /** How many turns are asked at once. By default 4. */
  concurrency?: number | undefined;
  /** An earlier report to compare with. */
  compare?: unknown;
  signal?: AbortSignal | undefined;
  /** Called before the first request. `requests` is the most that can be made, retries aside. */
  onPlan?: ((plan: { turns: number; requests: number }) => void) | undefined;
  onProgress?: ((done: number) => void) | undefined;
}

export const DEFAULT_EVAL_CONCURRENCY = 4;

/**
 * Asks a model at each corrected turn, and reports whether it makes the correction or repeats the mistake. Throws
 * an `InputError`, before any request, if there is no such turn or the options cannot be honoured.
 */
export async function evaluate(readings: Readings, options: EvalOptions): Promise<EvalReport> {
  const { model, sandbox, system, signal, concurrency = DEFAULT_EVAL_CONCURRENCY } = options;
  const facts = await sandbox?.facts();
  if (facts && !facts.canVerify) {
    throw new InputError({
      cause: "the environment has no verifier, so it cannot say whether a run passed.",
      remedy: "Give it the tool tracemend_verify, or leave out --env.",
    });
  }
  const tools = options.tools === undefined ? facts?.tools : toolList(options.tools);
  const { cases, notAsked, problems } = await collectCases(readings, tools, options);
  const verified = sandbox !== undefined;
  const baseline =
    options.compare === undefined ? undefined : baselineOf(options.compare, verified, new Set(cases.keys()));
  const turnsEach = verified ? (options.maxTurns ?? DEFAULT_MAX_TURNS) : 1;
  options.onPlan?.({ turns: cases.size, requests: cases.size * turnsEach });

  const [before, unansweredBefore] = [{ ...model.usage }, model.unanswered];
  let done = 0;
  const ask = async (asked: EvalCase): Promise<TurnResult> => {
    signal?.throwIfAborted();
    const result = await askCase(asked, options);
    options.onProgress?.(++done);
    return result;
  };
  const turns = await pMap(cases.values(), ask, { concurrency });
  signal?.throwIfAborted();

  const counts = countsOf(turns);
  const spent = (key: keyof typeof before): number => model.usage[key] - before[key];
  return {
    format_version: 1,
    model: model.name,
    verified,
    environment: facts?.version,
    system: system === undefined ? undefined : contentId(Json.from(system)),
    pass_rate: counts.passed / counts.turns,
    counts,
    by_error_type: countsBy(turns, "error_type"),
    by_tool: countsBy(turns, "tool"),
    not_asked: notAsked,
    problems: await Promise.all(problems.map((problem) => withoutCredentials(describeProblem(problem)))),
    usage: {
      requests: spent("requests"),
      unanswered: model.unanswered - unansweredBefore,
      reused: spent("reused"),
      input_tokens: spent("inputTokens"),
      output_tokens: spent("outputTokens"),
      uncounted: spent("uncounted"),
    },
    comparison: baseline && compareWith(baseline, turns),
    turns,
  };
}

/** The cases by id, so that annotators who agree make one. Throws an `InputError` if there is none. */
async function collectCases(
  readings: Readings,
  tools: Json | undefined,
  options: EvalOptions,
): Promise<{ cases: Map<string, EvalCase>; notAsked: Record<string, number>; problems: Problem[] }> {
  const cases = new Map<string, EvalCase>();
  const notAsked: Record<string, number> = {};
  const problems: Problem[] = [];
  // An environment needs the calls as they were. The model's client still replaces credentials in each request.
  const chosen = runStages<Reading>(
    [acceptWork, new Withholding(options), new ChooseAnnotations(), new Where(options.where)],
    readings,
    options.signal,
  );
  const usable = options.sandbox ? chosen : runStages<Reading>([new Redactor(options, tools)], chosen);
  for await (const reading of usable) {
    const found = casesOrReason(reading, tools);
    if (typeof found === "string") tally(notAsked, [found]);
    else if (!Array.isArray(found)) problems.push(found);
    else for (const one of found) if (!cases.has(one.id)) cases.set(one.id, one);
  }
  if (cases.size > 0) return { cases, notAsked, problems };
  const reasons = Object.entries(notAsked).map(([reason, count]) => `${reason}: ${count}`);
  throw new InputError(
    problems[0] ?? {
      cause: `the input has no corrected turn to ask at${reasons.length > 0 ? ` (${reasons.join("; ")})` : ""}.`,
      remedy: "Give corrections in which a person changed what the model did.",
    },
  );
}

function casesOrReason(reading: Reading, tools: Json | undefined): EvalCase[] | Problem | string {
  if (reading.kind === "problem") return reading.problem;
  if (reading.kind === "left_out") return reading.reason;
  if (!isCorrection(reading)) return "a comparison";
  if (reading.intent === "corrupt") return "an error put in on purpose";
  if (reading.edits.length === 0) return "unedited";
  const cases = casesIn(reading, tools);
  return Array.isArray(cases) && cases.length === 0 ? "no corrected turn whose prompt is known" : cases;
}
