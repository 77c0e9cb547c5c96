import { type Field, isBlank, type Step, toolStatusOf, type Trace } from "@tracemend/core";

const ERROR_TEXT = /^"\s*(Traceback \(most|[\w.]*(Error|Exception)\s*:)/i;
const ERROR_TEXT_BYTES = 48;

/**
 * Whether a result in the step says that its call failed: by the status that the record gives it, or else by
 * how it begins. `recorded` is the step of the original; a result that a person wrote has no status.
 */
export function hasFailed(step: Step, recorded: Step | undefined, trace: Trace): boolean {
  return step.fields.some((field) => {
    if (field.kind !== "observation" || field.author !== "environment" || !field.value.present) return false;
    const status = recorded?.fields.includes(field) ? toolStatusOf(trace, field)?.status : undefined;
    return status === undefined ? readsAsError(field) : status === "error";
  });
}

function readsAsError(field: Field): boolean {
  if (field.value.type !== "string") return Boolean(field.value.get("error")?.string);
  if (field.name === "error") return !isBlank(field.text);
  return ERROR_TEXT.test(String.fromCharCode(...field.value.bytes.subarray(0, ERROR_TEXT_BYTES)));
}
