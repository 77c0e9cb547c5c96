import { actionsIn } from "../diagnosis/actions.js";
import { currentReport } from "../edit/replay-report.js";
import { revise } from "../edit/revise.js";
import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import { type Labels, STEP_AXES, type StepAxis } from "../labels/labels.js";
import type { Correction } from "../readings/correction.js";
import { knownRun } from "../trace/run-of.js";
import { ENDINGS } from "../trace/run.js";
import { promptOf, taskIdOf } from "../trace/trace-task.js";
import type { Trace } from "../trace/trace.js";

/** What a filter can ask about a trace, and a list can show of it. A fact that is not known is undefined. */
export interface TraceFacts {
  id: string;
  /** The task's id, or else a digest of its prompt. Runs of one task share it. */
  task: string;
  /** The verdict in the log, or else that of a replay of the uncorrected run. A reward alone is none. */
  outcome: "success" | "failure" | "unknown";
  reward: number | undefined;
  ending: string | undefined;
  steps: number;
  model: string | undefined;
  file: string | undefined;
  format: string;
  /** Each tool that was called. */
  tool: string[];
  /** Each tool of which a call failed or was stopped by the user. A failed text action, such as a shell command, is named by its first word. */
  failed_call: string[];
}

/** What a filter can ask about a person's work on a trace. */
export interface WorkFacts {
  annotator: string | undefined;
  /** The outcome that they chose, each error type, and each axis on which a step got a no, such as `invalid`. */
  label: string[];
  status: (typeof STATUSES)[number];
  /** What the verifier said of the corrected run. */
  verdict: Verdict | undefined;
}

type Verdict = "passed" | "failed";

export type Facts = TraceFacts & WorkFacts;
export type FactKey = keyof Facts;

/** A submission is `edited` if it has edits, else `labelled` if it has labels, and else `unedited`. */
const STATUSES = ["todo", "draft", "edited", "labelled", "unedited", "withdrawn"] as const;

/** For each fact: whether it is a number or a text, or the few texts that it can be. */
export const FACT_TYPES: Record<FactKey, "number" | "text" | readonly string[]> = {
  id: "text",
  task: "text",
  outcome: ["success", "failure", "unknown"],
  reward: "number",
  ending: ENDINGS,
  steps: "number",
  model: "text",
  file: "text",
  format: "text",
  tool: "text",
  failed_call: "text",
  annotator: "text",
  label: "text",
  status: STATUSES,
  verdict: ["passed", "failed"],
};

/** A replay's report counts only for the edits that were run. */
export function reportOf({ trace, edits, replay }: Correction): Correction["replay"] {
  const outcome = replay && revise(trace, edits);
  return outcome?.ok ? currentReport(replay, outcome.revision) : undefined;
}

/** Whether a replay's verifier passed the run as it was recorded. The verdict on a repair says nothing of that. */
export function passedInReplay(correction: Correction): boolean | undefined {
  const isAsRecorded = correction.edits.every(({ writer }) => writer === "environment");
  return isAsRecorded ? reportOf(correction)?.verdict?.passed : undefined;
}

/** `replayPassed`, from `passedInReplay`, is the outcome of a run whose log has no verdict. */
export function traceFacts(trace: Trace, file?: string, replayPassed?: boolean): TraceFacts {
  const { passed = replayPassed, reward, ending, policy } = knownRun(trace);
  return {
    id: trace.id,
    task: taskIdOf(trace) ?? contentId(Json.from(promptOf(trace))),
    outcome: passed === undefined ? "unknown" : passed ? "success" : "failure",
    reward,
    ending,
    steps: trace.steps.length,
    model: policy,
    file,
    format: trace.format.name,
    ...toolFacts(trace),
  };
}

function toolFacts(trace: Trace): Pick<TraceFacts, "tool" | "failed_call"> {
  const [called, failed] = [new Set<string>(), new Set<string>()];
  for (const action of actionsIn(trace)) {
    if (action.call) called.add(action.name);
    if (action.failed && action.name !== "") failed.add(action.name);
  }
  return { tool: [...called], failed_call: [...failed] };
}

const FAULT_OF_AXIS: Record<StepAxis, string> = {
  valid: "invalid",
  reachable: "unreachable",
  efficient: "inefficient",
  permitted: "not_permitted",
};

/** The facts of a submission. Without one, the trace is still to do. */
export function workFacts(work?: {
  annotator: string;
  edits: readonly { writer?: string | undefined }[];
  labels?: Labels | undefined;
  replay?: { verdict?: { passed: boolean } | undefined } | undefined;
}): WorkFacts {
  if (!work) return { annotator: undefined, label: [], status: "todo", verdict: undefined };
  const { annotator, edits, labels, replay } = work;
  const ofSteps = (labels?.steps ?? []).flatMap((label) => [
    ...STEP_AXES.filter((axis) => label[axis] === false).map((axis) => FAULT_OF_AXIS[axis]),
    ...(label.errorType === undefined ? [] : [label.errorType]),
  ]);
  return {
    annotator,
    verdict: replay?.verdict && (replay.verdict.passed ? "passed" : "failed"),
    label: [...new Set([...(labels?.outcome ? [labels.outcome] : []), ...ofSteps])],
    status: edits.some(({ writer }) => writer !== "environment")
      ? "edited"
      : labels
        ? "labelled"
        : "unedited",
  };
}
