import { Json } from "../json/json.js";
import { callArguments, type ToolCall } from "../tools/tool-call.js";
import { knownRun } from "../trace/run-of.js";
import type { Trace } from "../trace/trace.js";

export interface StatedCall extends ToolCall {
  /** The arguments that count, where the log says that not all do. */
  compared: string[] | undefined;
}

/** What a log says should have happened, in whichever words its harness has for that. */
export interface StatedExpectations {
  goal: string | undefined;
  calls: StatedCall[] | undefined;
  /** `said` is the harness's own finding. */
  answers: { text: string; said: boolean | undefined }[];
  checks: { text: string; met: boolean | undefined }[];
}

const textOf = (value: Json): string => value.string ?? value.toString();
const listOf = (value: Json | undefined): Json[] =>
  value?.type === "array" ? value.items() : value ? [value] : [];

export function statedExpectations(trace: Trace): StatedExpectations {
  const { source } = trace;
  const { replay, initialState, rewardComponents } = knownRun(trace);
  const stated = (key: string): Json | undefined => source.get(key)?.present ?? replay?.get(key)?.present;
  // tau2-bench keeps what is asked with the task, and again with each finding. A lone simulation has only those.
  const findings = (source.dig("simulations", 0) ?? source).get("reward_info");
  const asked = (key: string, findingsKey: string, itemKey: string): Json[] | undefined =>
    replay?.dig("evaluation_criteria", key)?.present?.items() ??
    findings
      ?.get(findingsKey)
      ?.present?.items()
      .flatMap((finding) => finding.get(itemKey) ?? []);
  const isMet = (findingsKey: string, at: number): boolean | undefined =>
    trace.corrected ? undefined : findings?.dig(findingsKey, at, "met")?.isTrue;

  const outputs = listOf(stated("expected_outputs") ?? replay?.get("target")?.present).map(textOf);
  const calls = stated("expected_actions")?.items() ?? asked("actions", "action_checks", "action");
  return {
    goal: goalIn(
      stated("goal") ??
        initialState?.get("instruction") ??
        initialState?.dig("user_scenario", "instructions"),
    ),
    // The simulated user has tools too, and what it should do with them is no call of the agent's.
    calls: calls?.filter((call) => call.get("requestor")?.string !== "user").flatMap(callIn),
    answers: [
      ...outputs
        .filter(Boolean)
        .map((text) => ({ text, said: rewardComponents?.dig("outputs", text)?.isTrue })),
      ...(asked("communicate_info", "communicate_checks", "info") ?? []).map((info, at) => ({
        text: textOf(info),
        said: isMet("communicate_checks", at),
      })),
    ],
    checks: [
      ...(asked("nl_assertions", "nl_assertions", "nl_assertion") ?? []).map((assertion, at) => ({
        text: textOf(assertion),
        met: isMet("nl_assertions", at),
      })),
      ...(asked("env_assertions", "env_assertions", "env_assertion") ?? []).map((assertion, at) => ({
        text: assertionText(assertion),
        met: isMet("env_assertions", at),
      })),
    ],
  };
}

/** tau2-bench gives its simulated user a text, or one in parts. */
function goalIn(value: Json | undefined): string | undefined {
  const parts = ["reason_for_call", "known_info", "unknown_info", "task_instructions"];
  return value?.string ?? (parts.flatMap((key) => value?.get(key)?.string ?? []).join("\n\n") || undefined);
}

function callIn(value: Json): StatedCall[] {
  const name = value.string ?? value.get("name")?.string;
  if (name === undefined) return [];
  const given = value.get("kwargs") ?? value.get("arguments");
  // A bare name asks for any call to that tool.
  const compared = given ? value.get("compare_args")?.present?.items().map(textOf) : [];
  return [{ name, arguments: callArguments(given), compared }];
}

function assertionText(assertion: Json): string {
  const call = `${assertion.get("func_name")?.string}(${(assertion.get("arguments") ?? Json.from({})).toString()})`;
  return assertion.get("assert_value")?.isTrue === false ? `not ${call}` : call;
}
