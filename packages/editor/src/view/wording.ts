import {
  type Edit,
  type Field,
  type Problem,
  type Step,
  toolCallOf,
  type Trace,
  type UnusedEdit,
} from "@tracemend/core";

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** People count from 1, where box names and files count from 0. */
export const stepName = (index: number): string => `Step ${index + 1}`;

/** The same for a trace's last turn, which is the step after its last. */
export function turnName({ steps, finalAnswer }: Trace, index: number): string {
  if (index < steps.length) return stepName(index);
  return finalAnswer ? "Final answer" : "End of the run";
}

export function fieldName(name: string): string {
  return capitalised(name.replaceAll("_", " ").replace(/(?<=\D)\d+$/, " $&"));
}

/** Whether an action is something said to the user. */
export function isMessage({ kind, encoding }: Field, step: Step | undefined): boolean {
  return kind === "action" && encoding === "text" && step?.observations[0]?.author === "user";
}

export function fieldLabel(field: Field, step: Step | undefined): string {
  const { name, kind, author } = field;
  if (isMessage(field, step)) return "Message";
  return kind === "observation" && author === "user" ? "User's reply" : fieldName(name);
}

/** Who speaks in a field, for its margin. `becomes` is what an edit makes of a call or a message. */
export function speakerOf(field: Field, step: Step | undefined, becomes?: "call" | "message"): string {
  if (becomes) return becomes === "call" ? "Call" : "Agent";
  if (field.author === "user") return "User";
  if (field.kind === "answer" || isMessage(field, step)) return "Agent";
  if (toolCallOf(field)) return "Call";
  return /^observation\d*$/.test(field.name) ? "Result" : fieldName(field.name);
}

const MAX_VALUES = 3;
const MAX_VALUE_LENGTH = 40;

/** The first few of some values, each cut short. */
export function valueList(values: readonly string[]): string {
  return [...new Set(values)]
    .slice(0, MAX_VALUES)
    .map((value) => (value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH)}…` : value))
    .join(", ");
}

export function editName(edit: Edit): string {
  if (edit.step === null) return "Final answer";
  const step = stepName(edit.step);
  switch (edit.op) {
    case "replace":
      return `${step}, ${fieldName(edit.field).toLowerCase()}`;
    case "insert":
      return `New step before ${step.toLowerCase()}`;
    case "delete":
      return `${step}, deleted`;
    case "cut":
      return `End after ${step.toLowerCase()}`;
  }
}

/** The export's words for an unused edit, with steps counted as the cards count them. */
export function whyUnused(unused: UnusedEdit): string {
  return sentence(unused)
    .replace(/\b(observation\d*)_(\d+)/g, "the $1 of step $2")
    .replace(/\b(step) (\d+)/gi, (_, word: string, index: string) => `${word} ${Number(index) + 1}`);
}

export function sentence({ cause, remedy }: Problem): string {
  return `${capitalised(cause)} ${remedy}`;
}
