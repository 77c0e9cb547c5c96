import * as z from "zod";

/** The annotations that began as a machine's proposal. Rejected ones are counted with what was left out. */
export const proposalsSchema = z.object({
  /** A person accepted it as it was. Results, marks, labels and reasons are no change. */
  unchanged: z.number(),
  changed: z.number(),
  /** A person took all of its edits back. */
  discarded: z.number(),
  /** A person began from a prediction that tracemend did not make, so that changes cannot be told. */
  unknown: z.number(),
  /** No person accepted it: the verifier passed it, and the export had `--accept-verified`. */
  verified: z.number(),
});

export type Proposals = z.infer<typeof proposalsSchema>;
