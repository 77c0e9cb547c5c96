import { type Action, type Edit, type Field, Json, stepCalls, type Trace } from "@tracemend/core";

/**
 * The edits that put the good call and its recorded result in the bad one's place, and drop the detour.
 *
 * To delete the bad step alone would be shorter, but the retry's step often opens with "Sorry, that failed", which
 * would be learned on a history with no failure. This way both sides of the pair have the same thought.
 * Undefined if the good call or its result cannot be written there in full.
 */
export function retryEdits(trace: Trace, bad: Action, good: Action): Edit[] | undefined {
  const { steps } = trace;
  // The other calls of its step would be dropped with it.
  if (stepCalls(steps[good.step]!).length > 1) return undefined;
  const [oldResult, newResult] = [bad.results[0], good.results[0]];
  if (!oldResult || !newResult || bad.results.length + good.results.length > 2) return undefined;
  if (newResult.images?.length || newResult.unshown || oldResult.images?.length || good.field.masked)
    return undefined;
  const texts = newTexts(trace, bad, good);
  if (!texts) return undefined;
  const [resultStep, last] = [holderOf(trace, oldResult, bad.step), holderOf(trace, newResult, good.step)];
  const deletions = (first: number): Edit[] =>
    steps.slice(first, last + 1).map((_, at) => ({ op: "delete", step: first + at }));

  // The user's protest is part of the bad call's step, and goes only with the whole step.
  if (steps[resultStep]!.observations.some(({ author }) => author === "user")) {
    const { fields } = steps[bad.step]!;
    if (!bad.call || fields.filter(({ kind }) => kind === "action").length > 1) return undefined;
    const thoughts = fields
      .filter(({ kind }) => kind === "thought")
      .map(({ name, text }) => [name, text] as const);
    const step = { ...Object.fromEntries(thoughts), action: good.field.value, observation: newResult.value };
    const text = Json.from(step).toString();
    return [{ op: "insert", step: bad.step, text, resultWriter: "environment" }, ...deletions(bad.step)];
  }
  const replace = (step: number, { name: field, text: original }: Field, text: string) =>
    ({ op: "replace", step, field, original, text }) as const;
  return [
    ...texts
      .filter(([field, text]) => field.text !== text)
      .map(([field, text]) => replace(bad.step, field, text)),
    { ...replace(resultStep, oldResult, newResult.text), writer: "environment" },
    ...deletions(resultStep + 1),
  ];
}

function holderOf({ steps }: Trace, result: Field, from: number): number {
  let index = from;
  while (!steps[index]!.fields.includes(result)) index++;
  return index;
}

/** Each field that spells the bad action, with the text that spells the good one. */
function newTexts({ steps }: Trace, bad: Action, good: Action): [Field, string][] | undefined {
  if (!bad.call) {
    // The command may stand in a fence below the model's reasoning, which stays.
    const { text } = bad.field;
    const at = text.lastIndexOf(bad.text);
    return at < 0
      ? undefined
      : [[bad.field, text.slice(0, at) + good.text + text.slice(at + bad.text.length)]];
  }
  const [before, after] = [bad, good].map(
    ({ step, field }) => stepCalls(steps[step]!).find(({ fields }) => fields[0] === field)!.fields,
  ) as [Field[], Field[]];
  const isList = bad.field.value.type === "array" && bad.field.value.size > 1;
  return isList || before.length !== after.length
    ? undefined
    : before.map((field, at) => [field, after[at]!.text]);
}
