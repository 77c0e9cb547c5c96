import { InputError, nearestName, unknownOption } from "@tracemend/core";
import * as z from "zod";
import { controlNamed } from "../../controls.js";

export const SECTION = "label_studio";
export const INDEX = "{index}";
export const IGNORE = "ignore";

const path = z.string().min(1);
const dataSchema = z.strictObject({
  id: path.optional(),
  system: path.optional(),
  task: path.optional(),
  steps: path.optional(),
  messages: path.optional(),
  final_answer: path.optional(),
  tools: path.optional(),
  trace: path.optional(),
  keep: z.array(path).optional(),
});
const mappingSchema = z.strictObject({
  data: dataSchema.nullish(),
  controls: z.record(z.string(), z.string().min(1)).nullish(),
  first_index: z.literal([0, 1]).optional(),
  prefilled: z.boolean().optional(),
});

/** Where a task's data holds each part of a trace. */
export type DataPaths = z.infer<typeof dataSchema>;

/** How a project's own names stand for tracemend's. Made by `labelStudioMapping`. */
export interface Mapping {
  data: DataPaths | undefined;
  /** A pattern's one group, if it has one, is the step's number. */
  controls: { pattern: RegExp; target: string; choice: string | undefined }[];
  firstIndex: number;
  /** Whether boxes start with the original in them, so that an empty one was emptied. */
  prefilled: boolean;
}

/** The mapping in a parsed configuration file; undefined if it has none. */
export function mappingFromConfig(config: unknown): Mapping | undefined {
  const sections = (config ?? {}) as Record<string, unknown>;
  const slip = Object.keys(sections).find((name) => name !== SECTION && nearestName(name, [SECTION]));
  if (slip !== undefined) throw unknownOption(slip, [SECTION]);
  return sections[SECTION] ? labelStudioMapping(sections[SECTION]) : undefined;
}

/** Checks what stands under `label_studio:`. Throws an `InputError` that names the key at fault. */
export function labelStudioMapping(section: unknown): Mapping {
  const parsed = mappingSchema.safeParse(section);
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    const field = [SECTION, ...issue.path].join(".");
    if (issue.code !== "unrecognized_keys") throw invalid(field, `${issue.message}.`);
    const known = Object.keys((issue.path.length > 0 ? dataSchema : mappingSchema).shape);
    throw new InputError({ field, ...unknownOption(issue.keys[0]!, known).problem });
  }
  const { data, controls, first_index: firstIndex = 0, prefilled } = parsed.data;
  if (data) checkPaths(data);
  const rules = Object.entries(controls ?? {}).map(([name, target]) => ruleFor(name, target));
  return {
    data: data ?? undefined,
    controls: rules,
    firstIndex,
    prefilled: prefilled ?? rules.every(({ target }) => target === IGNORE),
  };
}

function checkPaths(data: DataPaths): void {
  const field = `${SECTION}.data`;
  const clash = (whole: keyof DataPaths, parts: (keyof DataPaths)[]): void => {
    const part = data[whole] && parts.find((name) => data[name]);
    if (part) throw invalid(field, `"${part}" cannot stand beside "${whole}", which already holds it.`);
  };
  clash("trace", ["system", "task", "steps", "messages", "final_answer", "tools", "keep"]);
  clash("messages", ["task", "steps"]);
  if (!data.trace && !data.messages && !(data.task && (data.steps ?? data.final_answer)))
    throw invalid(field, 'it needs "task" with "final_answer" or "steps", or "messages", or "trace".');
}

function ruleFor(name: string, meaning: string): Mapping["controls"][number] {
  const [, target = meaning, choice] = /^((?:delete|cut|still_true)\w*) if (.+)$/s.exec(meaning) ?? [];
  const parts = name.split(/\{\{\w+\}\}|\{index\}/);
  const field = `${SECTION}.controls.${name}`;
  if (parts.length > 2 || parts.some((part) => /[{}]/.test(part)))
    throw invalid(field, `a name may have one placeholder, ${INDEX}.`);
  const isWhole = controlNamed(target).kind !== "unknown";
  if (target !== IGNORE && parts.length === 1 && !isWhole) {
    const nearest = nearestName(target, ["final_answer", "reason_final_answer", IGNORE]);
    const hint = nearest
      ? `Did you mean "${nearest}"?`
      : `Write ${target}_0 for step 0, or put ${INDEX} in the name.`;
    throw invalid(field, `"${target}" is not one box.`, hint);
  }
  if (parts.length === 2 && isWhole)
    throw invalid(field, `"${target}" is one box, and the name stands for many.`);
  const escaped = parts.map((part) => part.replace(/[\\^$.*+?()[\]|]/g, "\\$&"));
  return { pattern: new RegExp(`^${escaped.join("(\\d{1,9})")}$`), target, choice };
}

function invalid(field: string, cause: string, remedy = "See docs/label-studio-exports.md."): InputError {
  return new InputError({ field, cause, remedy });
}
