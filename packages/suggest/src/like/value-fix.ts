import { type Action, checkCall, type Patch, patchJson, searchWords, type ToolCall } from "@tracemend/core";
import { type ArgumentChange, pathText, sameValue, valuesIn } from "./argument-changes.js";
import { filterFor, fixId, type FixParts, quote } from "./fix.js";
import { couldWrite, isIdentifier, particularsIn } from "./particulars.js";
import type { Run } from "./run.js";

/** A recorded call, and the one that a person put in its place. */
export interface ChangedCall {
  source: Run;
  action: Action;
  wrong: ToolCall;
  right: ToolCall;
}

/**
 * The same wrong values of the same arguments. All that a person changed in one call goes together, since a new
 * flight and its new price make no sense apart.
 */
export function valueFix(
  { source, action, wrong, right }: ChangedCall,
  changes: readonly ArgumentChange[],
): FixParts {
  const { name: tool } = right;
  const { step } = action;
  const { task } = source;
  const sides = (side: "before" | "after"): string[] =>
    changes.flatMap(({ [side]: value }) => (value ? valuesIn(value) : []));
  const [olds, news] = [sides("before"), sides("after")];
  const particulars = particularsIn(olds.join(" "), news.join(" "), source, step);
  // A value that is only spelt anew, as "usd" to "USD" or "3" to 3, says the same in any run.
  const isRespelt = olds.join().toLowerCase() === news.join().toLowerCase();
  const told = news.filter((value) => source.wasTold(value, step));
  // A number in a call that changes something is an amount, which the agent worked out for this run.
  const isAmount = [...olds, ...news].some((value) => /^-?\d/.test(value)) && source.changes(action);
  // Such as a limit or a flag: neither the old value nor the new one came from the conversation.
  const isSetting =
    !isAmount &&
    told.length === 0 &&
    !olds.some((value) => isIdentifier(value) || source.wasTold(value, step));
  const isRefused = refuses(source, action, wrong, changes);
  const patches = changes.map(({ path, after }): Patch =>
    after ? { op: "set", path, value: after } : { op: "remove", path },
  );

  function fits(call: ToolCall, made: Action, target: Run): boolean {
    if (target.hasPassed) return false;
    if (isRespelt) return true;
    const isSameTask = target.task === task;
    if (!couldWrite(particulars, target, made.step, isSameTask || isSetting)) return false;
    if (isSetting) return !olds.some((value) => target.wasTold(value, made.step));
    if (!told.every((value) => isSameTask || target.wasTold(value, made.step))) return false;
    // In one task, the values must still be those of the same thing, and not of the user's other order.
    return (isSameTask && namesSame(call)) || (isRefused && refuses(target, made, call, changes));
  }
  const subjects = wrong.arguments
    .members()
    .filter(
      ({ value }) => value.string !== undefined && /^\S+$/.test(value.string) && isIdentifier(value.string),
    );
  const namesSame = (call: ToolCall): boolean =>
    subjects.every(({ name, value }) => sameValue(call.arguments.get(name), value));

  return {
    id: fixId("values", tool, changes, isSetting || isRespelt ? null : task),
    description: `In ${tool}, ${changes.slice(0, 3).map(describeChange).join(", and ")}${changes.length > 3 ? ", and more" : ""}.`,
    filter: filterFor({ tool, skipsPassed: true }),
    mending: {
      kind: "call",
      tool,
      mend(call, made, target) {
        const hasFault = changes.every(
          ({ path, before }) =>
            sameValue(call.arguments.dig(...path), before) &&
            call.arguments.dig(...path.slice(0, -1))?.type ===
              wrong.arguments.dig(...path.slice(0, -1))?.type,
        );
        if (!hasFault || !fits(call, made, target)) return undefined;
        return { ...call, arguments: patchJson(call.arguments, patches) };
      },
    },
  };
}

/** Whether a call's schema, or the error that it got, names one of these arguments or its value. */
function refuses(run: Run, made: Action, call: ToolCall, changes: readonly ArgumentChange[]): boolean {
  const errors = [
    checkCall(call, run.tools)?.cause,
    ...(made.failed ? made.results.map(({ text }) => text) : []),
  ];
  const said = ` ${searchWords(errors.join(" "))} `;
  const names = changes.flatMap(({ path, before }) => [
    path.findLast((key) => typeof key === "string"),
    before?.string,
  ]);
  return names.some((name) => name && searchWords(name) !== "" && said.includes(` ${searchWords(name)} `));
}

function describeChange({ path, before, after }: ArgumentChange): string {
  if (!after) return `leave out ${pathText(path)}`;
  const value = quote(after, "what a person wrote");
  return before
    ? `change ${pathText(path)} from ${quote(before, "this")} to ${value}`
    : `set ${pathText(path)} to ${value}`;
}
