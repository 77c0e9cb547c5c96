import {
  type Action,
  type Edit,
  type Field,
  identifiersIn,
  type Proposal,
  stepCalls,
  type ToolCall,
  type Trace,
  traceKey,
} from "@tracemend/core";
import { callEdits, replacement, sameCall } from "../call-edits.js";
import { checkedProposal } from "../checked-proposal.js";
import type { Fix } from "./fix.js";
import type { LikeOptions } from "./fixes-in.js";
import { Run } from "./run.js";

/** One proposal with all of the fixes whose fault the trace has. There is none for a trace that a fix came from. */
export function proposeLike(
  trace: Trace,
  fixes: readonly Fix[],
  { tools }: LikeOptions = {},
): Proposal | undefined {
  if (fixes.length === 0) return undefined;
  const mender = new Mender(new Run(trace, tools), fixes);
  const edits = [
    ...trace.steps.flatMap((_, step) => mender.stepEdits(step)),
    ...(trace.finalAnswer ? mender.textEdits(null, trace.finalAnswer) : []),
  ];
  if (edits.length === 0) return undefined;
  const key = traceKey(trace);
  if (fixes.some(({ from }) => from === key)) return undefined;
  const reason = `As a person did in another trace: ${[...new Set(edits.map((edit) => edit.reason))].join(" ")}`;
  const checked = checkedProposal({ trace, edits, source: "like", reason }, tools);
  return checked.ok ? checked.proposal : undefined;
}

const withReason = (edit: Edit, used: readonly Fix[]): Edit => ({
  ...edit,
  reason: [...new Set(used.map(({ description }) => description))].join(" "),
});

/** The same for a call and its retry: the tool and the ids that it acts on, or without any, all its arguments. */
function purposeOf(action: Action): string {
  const ids = identifiersIn(action).map(({ value }) => value);
  return JSON.stringify([action.name, ids.length > 0 ? ids.sort() : action.text]);
}

class Mender {
  /** The `purposeOf` each failed call that was mended. */
  private readonly mendedFailures = new Set<string>();

  constructor(
    private readonly target: Run,
    private readonly fixes: readonly Fix[],
  ) {}

  stepEdits(index: number): Edit[] {
    const { target } = this;
    const step = target.trace.steps[index]!;
    const actions = target.actions.filter((action) => action.step === index);
    const [only] = actions.length === 1 ? actions : [];
    const deletion = this.fixes.find(
      ({ mending }) =>
        mending.kind === "deletion" && only?.name === mending.tool && mending.matches(only, target),
    );
    if (deletion) return [withReason({ op: "delete", step: index }, [deletion])];

    const used: Fix[] = [];
    const calls = actions.flatMap((action) =>
      action.call ? [this.mendedCall(action, action.call, used)] : [],
    );
    const ofCalls = used.length > 0 ? (callEdits(step, index, calls) ?? []) : [];
    const spellCalls = stepCalls(step).flatMap(({ fields }) => fields);
    const texts = step.fields.filter((field) => field.author === "model" && !spellCalls.includes(field));
    return [
      ...texts.flatMap((field) => this.textEdits(index, field)),
      ...ofCalls.map((edit) => withReason(edit, used)),
    ];
  }

  textEdits(step: number | null, field: Field): Edit[] {
    const { target } = this;
    if (field.encoding !== "text") return [];
    const isCommand = target.actions.some((action) => action.field === field);
    const place = { step: step ?? target.trace.steps.length, isCommand };
    const used: Fix[] = [];
    let { text } = field;
    for (const fix of this.fixes) {
      const mended = fix.mending.kind === "text" ? fix.mending.mend(text, place, target) : undefined;
      if (mended === undefined) continue;
      text = mended;
      used.push(fix);
    }
    return text === field.text ? [] : [withReason(replacement(step, field, text), used)];
  }

  /** The call after every fix that fits it. Those fixes are added to `used`. */
  private mendedCall(action: Action, recorded: ToolCall, used: Fix[]): ToolCall {
    const { target } = this;
    const own: Fix[] = [];
    let call = recorded;
    for (const fix of this.fixes) {
      const { mending } = fix;
      const mended =
        mending.kind === "call" && mending.tool === call.name && mending.mend(call, action, target);
      if (!mended) continue;
      call = mended;
      own.push(fix);
    }
    // Where the agent put it right itself, the fix would make it do the same thing twice.
    const isMade = (other: Action): boolean => !other.failed && !!other.call && sameCall(other.call, call);
    if (own.length === 0 || target.actions.some(isMade)) return recorded;
    // Once the first try works, a retry that works too would teach a model to pay or book twice.
    if (this.mendedFailures.has(purposeOf(action))) return recorded;
    if (action.failed) this.mendedFailures.add(purposeOf(action));
    used.push(...own);
    return call;
  }
}
