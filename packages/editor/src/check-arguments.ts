import { correctionSchema, InputError } from "@tracemend/core";
import { FORMAT_NAMES } from "@tracemend/rows";
import * as z from "zod";

// A caller in plain JavaScript has no compiler to tell it of a wrong argument.

const valueSchema = correctionSchema.omit({ trace: true, annotator: true }).partial();
const callback = z.custom((given) => typeof given === "function", "expected a function").optional();

const mountSchema = z.object({
  element: z.object({ nodeType: z.number() }, "expected an element of the page"),
  trace: correctionSchema.shape.trace,
  passingRuns: z.array(correctionSchema.shape.trace).optional(),
  value: valueSchema.optional(),
  theme: z.enum(["light", "dark", "auto"]).optional(),
  format: z.enum(FORMAT_NAMES).optional(),
  onFormat: callback,
  onChange: callback,
  onSubmit: callback,
  onRun: callback,
  onContinue: callback,
});

/** Throws an `InputError` that names the argument at fault. */
export function checkMountArguments(element: unknown, settings: object | undefined): void {
  check("mountEditor", mountSchema, { ...settings, element });
}

export function checkValueArgument(value: unknown): void {
  check("setValue", z.object({ value: valueSchema }), { value });
}

function check(caller: string, schema: z.ZodType, given: object): void {
  // The editor shows a wrong criterion or confidence as a problem of its edit, which a person can mend.
  const issue = schema
    .safeParse(given)
    .error?.issues.find(({ path }) => path.at(-1) !== "criterion" && path.at(-1) !== "confidence");
  if (!issue) return;
  throw new InputError({
    field: `${caller}, ${issue.path.join(".")}`,
    cause: `${issue.message.replace(/^Invalid (input|option): /, "")}.`,
    remedy: 'See "Put it in your own page" in docs/editor.md.',
  });
}
