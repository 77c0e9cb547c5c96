import { sectionOf } from "@tracemend/exporter";
import * as z from "zod";

const statementsSchema = z.lazy(() => {
  const text = z.string().trim().min(1).optional();
  return z.strictObject({
    name: text,
    description: text,
    license: text,
    languages: z.array(z.string().regex(/^[a-z]{2,3}$/, "expected an ISO 639 code, such as en")).optional(),
    /** Where the tasks and traces come from. */
    sources: text,
    /** Who made the corrections: which people, or which model. */
    annotators: text,
    guidelines: text,
    spot_checks: z
      .strictObject({ checked: z.int().positive(), correct: z.int().nonnegative() })
      .refine(({ checked, correct }) => correct <= checked, "more are correct than were checked")
      .optional(),
    label_limits: text,
    verifier_limits: text,
    environments: text,
    permissions: text,
    personal_data: text,
    /** Whom to ask for a deletion. */
    contact: text,
  });
});

/** What only the team knows about its dataset. */
export type Statements = z.infer<typeof statementsSchema>;

/** The `card` section of a parsed configuration. Throws an `InputError` for a mistake. */
export function statementsFromConfig(config: unknown): Statements {
  return sectionOf(config, "card", () => statementsSchema) ?? {};
}
