import { type Field, isBlank, type Step, toolStatusOf, type Trace } from "@tracemend/core";

const ERROR_TEXT = /^"( |\\n)*(Traceback \(most|[\w.]*(Error|Exception):)/i;
const ERROR_TEXT_BYTES = 64;
const COLON = 0x3a;

/**
 * Whether a result in the step says that its call failed: by the status that the record gives it, or else by
 * how it begins. `recorded` is the step of the original; a result that a person wrote has no status.
 */
export function hasFailed(step: Step, recorded: Step | undefined, trace: Trace): boolean {
  return step.fields.some((field) => {
    if (field.kind !== "observation" || field.author !== "environment" || !field.value.present) return false;
    // A plain step can state a status only under a further key, or inside its result.
    const mayState =
      trace.format.name !== "plain" ||
      field.encoding === "json" ||
      step.fields.some(({ kind }) => kind === "other");
    const status =
      mayState && recorded?.fields.includes(field) ? toolStatusOf(trace, field)?.status : undefined;
    return status === undefined ? readsAsError(field) : status === "error";
  });
}

function readsAsError(field: Field): boolean {
  if (field.value.type !== "string") return Boolean(field.value.get("error")?.string);
  if (field.name === "error") return !isBlank(field.text);
  // Most results have no colon this early, and need not be decoded.
  const { bytes } = field.value;
  for (let at = 0, end = Math.min(bytes.length, ERROR_TEXT_BYTES); at < end; at++) {
    if (bytes[at] === COLON)
      return ERROR_TEXT.test(Buffer.from(bytes.buffer, bytes.byteOffset, at + 1).toString("latin1"));
  }
  return false;
}
