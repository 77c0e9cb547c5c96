import type { Json, JsonType } from "../json/json.js";
import { numberOf } from "../json/located.js";
import { InputError } from "../problem.js";
import { type Cost, type Ending, ENDINGS, type Run } from "./run.js";
import type { Trace } from "./trace.js";

/** What a record of any format states under the keys in docs/contracts.md. It has no undefined member. */
export function statedRun({ source, steps, finalAnswer }: Trace): Run {
  const typed = (key: string, type: JsonType): Json | undefined => {
    const value = source.get(key)?.present;
    if (!value || value.type === type) return value;
    throw refusal(key, `it is of type ${value.type}.`, `Make it a ${type}, or null if it is unknown.`);
  };
  const listed = typed("step_rewards", "array")?.items().map(numberOf);
  if (listed && listed.length !== steps.length && listed.length !== steps.length + Number(!!finalAnswer)) {
    const cause = `there are ${listed.length} rewards for ${steps.length} steps.`;
    throw refusal("step_rewards", cause, "Give one for each step; one more may follow for the final answer.");
  }
  const own = steps.map((step) => numberOf(step.field("reward")?.value));
  const run: Run = {
    ending: endingOf(typed("ending", "string")?.string, source),
    endingReason: source.get("ending_reason")?.string,
    passed: typed("success", "boolean")?.isTrue,
    rewardComponents: source.get("reward_components")?.present,
    stepRewards: listed ?? (own.some((reward) => reward !== undefined) ? own : undefined),
    bootstrap: numberOf(typed("bootstrap_value", "number")),
    environment: source.get("environment_version")?.id,
    toolSchema: source.get("tool_schema_version")?.id,
    policy: source.get("policy_version")?.id ?? source.get("model")?.string,
    tokenizer: source.get("tokenizer_version")?.id,
    verifier: source.get("verifier_version")?.id,
    initialState: source.get("initial_state")?.present,
    cost: costOf(source.get("cost")),
    replay: source.get("replay")?.present,
    licence: (source.get("licence") ?? source.get("license"))?.string,
  };
  // A reward that is passed over would leave a scored run looking unscored.
  typed("reward", "number");
  return Object.fromEntries(Object.entries(run).filter(([, value]) => value !== undefined));
}

// An ending that is passed over could turn a crash into a negative example.
function endingOf(word: string | undefined, record: Json): Ending | undefined {
  if (word === undefined)
    return (["terminated", "truncated"] as const).find((key) => record.get(key)?.isTrue);
  const name = word.trim().toLowerCase().replace(/[ -]/g, "_");
  const ending = ENDINGS.find((known) => known === name);
  if (ending) return ending;
  throw refusal("ending", `"${word}" is no ending.`, `Write one of ${ENDINGS.join(", ")}.`);
}

function costOf(cost: Json | undefined): Cost | undefined {
  return knownCost(...["usd", "input_tokens", "output_tokens", "seconds"].map((key) => cost?.get(key)));
}

/** Dollars, input tokens, output tokens and seconds; undefined if none is a number. */
export function knownCost(...values: (Json | undefined)[]): Cost | undefined {
  const numbers = values.map(numberOf);
  const [usd, inputTokens, outputTokens, seconds] = numbers;
  return numbers.some((value) => value !== undefined)
    ? { usd, inputTokens, outputTokens, seconds }
    : undefined;
}

function refusal(field: string, cause: string, remedy: string): InputError {
  return new InputError({ field, cause, remedy });
}
