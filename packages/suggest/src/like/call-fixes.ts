import { checkCall, Json, jsonEqual, patchJson } from "@tracemend/core";
import { sameCall } from "../call-edits.js";
import {
  type ArgumentChange,
  argumentChanges,
  pathText,
  type Rename,
  renamesAmong,
  valuesIn,
  withRename,
} from "./argument-changes.js";
import { filterFor, fixId, type FixParts } from "./fix.js";
import { couldWrite, particularsIn } from "./particulars.js";
import { faultTest } from "./same-fault.js";
import { phraseFixes } from "./text-fixes.js";
import { type ChangedCall, valueFix } from "./value-fix.js";

/** The fixes in one changed call. Renames come first, since the other fixes go by the new names. */
export function callFixes(changed: ChangedCall): FixParts[] {
  const { source, action, wrong, right } = changed;
  const renames = renamesAmong(argumentChanges(wrong.arguments, right.arguments));
  const renamed = renames.reduce(withRename, wrong.arguments);
  const changes = argumentChanges(renamed, right.arguments);
  const isOtherTool = wrong.name !== right.name;
  // To call another tool of the list is a decision about this run, as is another tool with other arguments.
  const isGone = source.tools.length > 0 ? !source.tool(wrong.name) : changes.length === 0;
  if ((isOtherTool && !isGone) || changes.some(({ path }) => path.length === 0))
    return [sameCallFix(changed)];

  const isRefused = action.failed || checkCall(wrong, source.tools) !== undefined;
  const rest = { ...changed, wrong: { name: right.name, arguments: renamed } };
  return [
    ...(isOtherTool ? [toolRename(changed, isRefused)] : []),
    ...renames.map((rename) => argumentRename(right.name, rename, isRefused)),
    ...(changes.length === 0 ? [] : (argumentPhrases(rest, changes) ?? [valueFix(rest, changes)])),
  ];
}

/** With `isPlain`, the old name is simply wrong, so the fix holds even for a run that passed. */
function toolRename({ wrong, right }: ChangedCall, isPlain: boolean): FixParts {
  const [from, to] = [wrong.name, right.name];
  return {
    id: fixId("tool", from, to),
    description: `Call ${to} in place of ${from}.`,
    filter: filterFor({ tool: from, skipsPassed: !isPlain }),
    mending: {
      kind: "call",
      tool: from,
      mend: (call, _, target) =>
        target.tool(from) || (target.hasPassed && !isPlain) ? undefined : { ...call, name: to },
    },
  };
}

function argumentRename(tool: string, rename: Rename, isRefused: boolean): FixParts {
  const { parent, from, to } = rename;
  const schemaPath = parent.flatMap((key) => (typeof key === "number" ? ["items"] : ["properties", key]));
  return {
    id: fixId("argument", tool, parent, from, to),
    description: `In ${tool}, rename the argument ${pathText([...parent, from])} to ${to}.`,
    filter: filterFor({ tool, skipsPassed: false }),
    mending: {
      kind: "call",
      tool,
      mend(call, _, target) {
        const known = target.tool(tool)?.parameters?.dig(...schemaPath, "properties");
        // A tool that takes both names means two things by them.
        if (known?.get(from) || (target.hasPassed && !isRefused && !known?.get(to))) return undefined;
        const renamed = withRename(call.arguments, rename);
        return jsonEqual(renamed, call.arguments) ? undefined : { ...call, arguments: renamed };
      },
    },
  };
}

/** The very same call, which a person replaced with a call of another tool. */
function sameCallFix({ source, action, wrong, right }: ChangedCall): FixParts {
  const particulars = particularsIn(
    valuesIn(wrong.arguments).join(" "),
    valuesIn(right.arguments).join(" "),
    source,
    action.step,
  );
  const isSameFault = faultTest(source, action);
  const { task } = source;
  return {
    id: fixId("call", wrong, right),
    description: `Replace this call of ${wrong.name} with one of ${right.name}.`,
    filter: filterFor({ tool: wrong.name, skipsPassed: true }),
    mending: {
      kind: "call",
      tool: wrong.name,
      mend: (call, made, target) =>
        sameCall(call, wrong) &&
        isSameFault(made, target) &&
        couldWrite(particulars, target, made.step, target.task === task)
          ? right
          : undefined,
    },
  };
}

/** For an argument that holds a command or prose: the phrases replaced in it. Undefined for any other change. */
function argumentPhrases(
  { source, action, right: { name: tool } }: ChangedCall,
  changes: readonly ArgumentChange[],
): FixParts[] | undefined {
  const { path, before, after } = changes[0]!;
  const [old, fresh] = [before?.string, after?.string];
  if (changes.length > 1 || old === undefined || fresh === undefined || !/\s/.test(old)) return undefined;
  const fixes = phraseFixes(old, fresh, source, { step: action.step, isCommand: false });
  if (fixes.length === 0) return undefined;
  return fixes.map((fix) => ({
    id: fixId("phrase", tool, path, fix.from, fix.to),
    description: `In the ${pathText(path)} of ${tool}, ${fix.description}.`,
    filter: filterFor({ tool, skipsPassed: true }),
    mending: {
      kind: "call",
      tool,
      mend(call, made, target) {
        const text = target.hasPassed ? undefined : call.arguments.dig(...path)?.string;
        const mended = text && fix.mend(text, made.step, target);
        if (mended === undefined || mended === "") return undefined;
        return {
          ...call,
          arguments: patchJson(call.arguments, [{ op: "set", path, value: Json.from(mended) }]),
        };
      },
    },
  }));
}
