import * as z from "zod";

/** The four separate questions about a step. An axis left out is unknown, never good. */
export const STEP_AXES = ["valid", "reachable", "efficient", "permitted"] as const;

export type StepAxis = (typeof STEP_AXES)[number];

/** A judgement of a step as the model wrote it, before any edit. For the final answer, `step` is null. */
export const stepLabelSchema = z.strictObject({
  step: z.int().nonnegative().nullable(),
  /** Right in itself, given what came before. */
  valid: z.boolean().optional(),
  /** The goal can still be reached after it. */
  reachable: z.boolean().optional(),
  efficient: z.boolean().optional(),
  permitted: z.boolean().optional(),
  errorType: z.string().min(1).optional(),
});

export type StepLabel = z.infer<typeof stepLabelSchema>;

/** One annotator's labels on one trace. `outcome` is that of the run as recorded. */
export const labelsSchema = z.strictObject({
  steps: z.array(stepLabelSchema),
  outcome: z.enum(["success", "partial", "failure"]).optional(),
});

export type Labels = z.infer<typeof labelsSchema>;
