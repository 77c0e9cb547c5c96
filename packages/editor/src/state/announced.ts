import { argumentDifferences, type Edit, Json, type RevisedStep, stepCalls, wordsIn } from "@tracemend/core";
import type { Subject } from "./check-entry.js";
import { type Diagnosis, offeredTest } from "./diagnosis.js";
import type { Review } from "./review.js";

/**
 * A changed call whose old values the agent had just told the user. The fault then began in that message, and to mend
 * only the call teaches a model to say one thing and do another.
 */
export interface AnnouncedCall {
  edit: Edit;
  /** The step of the message, in the original. */
  step: number;
  values: string[];
  /** It is an expected call or a passing run's, so nobody need have read the message. */
  wasOffered: boolean;
}

export function announcedCalls(subject: Subject, review: Review, diagnosis: Diagnosis): AnnouncedCall[] {
  if (subject.options.intent === "corrupt") return [];
  const { original, steps } = review.revision;
  const isOffered = offeredTest(diagnosis);
  let message: RevisedStep | undefined;
  return steps.flatMap((revised) => {
    const { step, index, changes } = revised;
    if (step.observations.some(({ author }) => author === "user") && step.isModels) message = revised;
    const edit = changes.find((change) => change.op === "replace" && change.after.kind === "action")?.edit;
    if (!edit || !message || message === revised) return [];
    const said = new Set(
      message.step.fields.flatMap(({ author, text }) => (author === "model" ? wordsIn(text) : [])),
    );
    const isSaid = (value: string | undefined): value is string =>
      value !== undefined && wordsIn(value).length > 0 && wordsIn(value).every((word) => said.has(word));
    const [before, after] = [stepCalls(original.steps[index]!), stepCalls(step)];
    const values = before
      .flatMap(({ call }, at) =>
        after[at]?.call.name === call.name
          ? argumentDifferences({ call, text: "" }, { call: after[at].call, text: "" })
          : [],
      )
      .flatMap(({ made, wanted }) => {
        const [old, fresh] = [made, wanted].map((text) => (text === undefined ? text : Json.parse(text).id));
        // A single digit stands in most messages, if only in a numbered list.
        return isSaid(old) && old.length > 1 && !(isSaid(fresh) && fresh.length > 1) ? [old] : [];
      });
    const wasOffered = isOffered(step);
    return values.length > 0 ? [{ edit, step: message.index, values, wasOffered }] : [];
  });
}
