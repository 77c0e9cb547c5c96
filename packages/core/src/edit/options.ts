import * as z from "zod";
import { MIXED } from "../labels/criterion.js";
import { STEP_AXES } from "../labels/labels.js";
import { InputError } from "../problem.js";
import { nearestName } from "../text/nearest-name.js";
import type { Field } from "../trace/field.js";

const key = z.string().min(1);

/** `true` stands for the usual list. */
function listOf<Name extends z.ZodType>(
  name: Name,
  what: string,
): z.ZodOptional<z.ZodUnion<readonly [z.ZodBoolean, z.ZodArray<Name>]>> {
  return z.union([z.boolean(), z.array(name)], `expected true, false or a list of ${what}`).optional();
}

// Label Studio reads a `$` in a choice as a key of the task.
const choice = z.string().regex(/^[\p{L}\p{N}]([\p{L}\p{M}\p{N}_ ./-]*[\p{L}\p{M}\p{N}])?$/u, {
  error: "a name has letters and digits, and between them only spaces and _ . / -",
});

/** The options of a `trajectory_edit` scheme, and its description. */
export const editOptionsSchema = z.strictObject({
  description: z.string().optional(),
  stepsKey: key.default("steps"),
  stepTextKey: key.default("action"),
  editableFields: z.array(key).optional(),
  /** The editor opens all that the model wrote. By default, unless `editableFields` or `editFinalAnswer` is given. */
  editAll: z.boolean().optional(),
  showDiff: z.boolean().default(true),
  showEditDistance: z.boolean().default(true),
  allowReset: z.boolean().default(true),
  requireReasonOnEdit: z.boolean().default(false),
  editFinalAnswer: z.boolean().default(false),
  finalAnswerKey: key.default("final_answer"),
  stepLabels: listOf(z.enum(STEP_AXES), STEP_AXES.join(", ")),
  errorTypes: listOf(choice, "names"),
  criteria: listOf(
    choice.refine((name) => name !== MIXED, `"${MIXED}" is kept for edits that name several criteria`),
    "names",
  ),
  askConfidence: z.boolean().optional(),
  askOutcome: z.boolean().optional(),
  /** People work blind: they see no verdict, no expected call and no passing run. By default, with `askOutcome`. */
  hideOutcome: z.boolean().optional(),
  intent: z.enum(["repair", "corrupt"]).optional(),
  idKey: key.optional(),
  taskKey: key.optional(),
});

export type EditOptionsInput = z.input<typeof editOptionsSchema>;
export type EditOptions = z.output<typeof editOptionsSchema> & { editableFields: string[] };

/** Fills in the defaults. `spell` says how the user writes an option's name, for the `InputError`. */
export function editOptions(input: unknown = {}, spell = (name: string): string => name): EditOptions {
  const parsed = editOptionsSchema.safeParse(input);
  if (parsed.success) {
    const { editableFields, editFinalAnswer } = input as EditOptionsInput;
    const options = {
      ...parsed.data,
      editableFields: parsed.data.editableFields ?? [parsed.data.stepTextKey],
    };
    if (editableFields === undefined && editFinalAnswer === undefined) options.editAll ??= true;
    return options;
  }
  const issue = parsed.error.issues[0]!;
  if (issue.code === "unrecognized_keys") {
    throw unknownOption(issue.keys[0]!, Object.keys(editOptionsSchema.shape).map(spell));
  }
  throw new InputError({
    field: spell(String(issue.path[0] ?? "options")),
    cause: `${issue.message}.`,
    remedy: "See docs/configuration.md.",
  });
}

export function unknownOption(name: string, known: readonly string[]): InputError {
  const nearest = nearestName(name, known);
  return new InputError({
    cause: `there is no option "${name}".`,
    remedy: nearest ? `Did you mean "${nearest}"?` : `The options are: ${known.join(", ")}.`,
  });
}

/** Whether `editableFields` names a step's field. Naming `action` also covers a turn's further calls, `action2` and on. */
export function isEditable(field: Field, { editableFields }: EditOptions): boolean {
  return editableFields.includes(field.name) || editableFields.includes(field.name.replace(/\d+$/, ""));
}

/** Whether the editor opens a field, which may be the final answer. */
export function canEdit(field: Field, options: EditOptions): boolean {
  if (options.editAll && field.author === "model") return true;
  return field.kind === "answer" ? options.editFinalAnswer : isEditable(field, options);
}

/** Whether a run's verdict must be kept from people. Those who are asked to judge it should not be told. */
export function hidesOutcome({ hideOutcome, askOutcome }: EditOptionsInput): boolean {
  return hideOutcome ?? askOutcome === true;
}
