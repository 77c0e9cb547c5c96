/* eslint-disable @typescript-eslint/explicit-function-return-type -- The types are inferred from the schemas. */
import * as z from "zod";
import { confidenceSchema, criterionSchema } from "../labels/criterion.js";
import { OUTCOMES } from "../labels/labels.js";
import { NEGATIVE_SOURCES, SCOPES } from "../labels/votes.js";
import { ENDINGS } from "../trace/run.js";

export const CONTRACT_VERSION = 1;

// Each schema is built on first use, so that a command that reads no contract does not pay for them.
const text = () => z.string().nullish();
const number = () => z.number().nullish();
const flag = () => z.boolean().nullish();
const anything = () => z.unknown().optional();
const index = () => z.int().nonnegative();
const passCount = () => z.strictObject({ passed: index(), of: index() });
const stepIndex = () => index().nullable().describe("A position in steps; null for the final answer.");

function partSchema<const Kinds extends [string, ...string[]], const Authors extends [string, ...string[]]>(
  kinds: Kinds,
  authors: Authors,
) {
  return z.strictObject({
    name: z.string().min(1),
    kind: z.enum(kinds),
    author: z.enum(authors).describe("The role that this part has in the run, whoever typed it."),
    value: z.unknown().nonoptional("missing").describe("Text or JSON, as it was recorded."),
    call: z.strictObject({ position: index(), id: text() }).nullish().describe("Ties a result to its call."),
    images: z.array(z.string()).nullish(),
    unshown: z.string().nullish().describe("The type of something that came with it and is not in the row."),
  });
}

const prompt = () => z.array(partSchema(["prompt"], ["user", "environment", "model"]));
const learn = () =>
  flag().describe(
    "False keeps it out of the loss: it is outdated, masked in its trace, labelled invalid or not permitted, or its call does not fit the tools.",
  );
const answer = () => partSchema(["answer"], ["model"]).extend({ learn: learn() });

const step = () =>
  z.strictObject({
    action: z.array(partSchema(["thought", "action"], ["model"])).describe("What the model wrote."),
    observation: z
      .array(
        partSchema(["observation", "prompt"], ["environment", "user"]).extend({
          raw_status: anything().describe("The tool's status as the log spells it."),
          result: z
            .enum(["ok", "error"])
            .nullish()
            .describe("Whether the call worked; not whether the task did."),
        }),
      )
      .nullish()
      .describe("What came back."),
    other: z.array(partSchema(["other"], ["environment", "user", "model"])).nullish(),
    text: text().describe("The turn as the model wrote it, where that is more than its parts joined."),
    learn: learn(),
  });

const actions = () => ({ steps: z.array(step()), final_answer: answer().nullish() });

const header = <const Name extends string>(name: Name) => ({
  contract: z.literal(name),
  version: z.literal(CONTRACT_VERSION),
  trace_id: text(),
  task_id: text(),
});

const setting = () => ({
  tools: anything(),
  turn_style: z
    .enum(["labelled", "messages"])
    .nullish()
    .describe("labelled: a text action is written as Thought: and Action: lines. By default, messages."),
});

const verdict = () => ({
  ending: z
    .enum(ENDINGS)
    .nullish()
    .describe(
      "A corrected run is truncated if it stops at a stale result, an outdated turn, or a cut with no new answer.",
    ),
  ending_reason: text(),
  success: flag().describe("A verifier's finding about the task."),
  reward: number().describe(
    "Null after an infrastructure error, and for a corrected run unless a replay verified all of it.",
  ),
  verifier_version: text(),
});

const variant = () =>
  z
    .enum(["recorded", "corrected", "corrupted"])
    .nullish()
    .describe("Whether this is the run as it was logged, as it was repaired, or with an error put in.");

const demonstrationSchema = z.lazy(() =>
  z.strictObject({
    ...header("demonstration"),
    ...setting(),
    prompt: prompt().min(1),
    response: z.strictObject(actions()),
    provenance: z.strictObject({
      model_wrote: z.array(z.string()).nullish().describe("Parts, as <name>_<step> or final_answer."),
      person_wrote: z.array(z.string()).nullish().describe("The parts that a person typed."),
      environment_wrote: z.array(z.string()).nullish().describe("Results that a replay gave."),
      continuation: z
        .strictObject({ model: z.string(), wrote: z.array(z.string()) })
        .nullish()
        .describe("The parts of model_wrote that a model added after an edit."),
      proposal: z
        .strictObject({ by: z.string(), wrote: z.array(z.string()), accepted: z.boolean() })
        .nullish()
        .describe(
          "What proposed the correction, its parts of model_wrote, and whether a person accepted it.",
        ),
      edited_steps: z
        .array(stepIndex())
        .nullish()
        .describe(
          "Where the response departs from the recorded run. An export makes SFT rows of these turns, or of all if there are none.",
        ),
      stale: flag().describe("True if --stale keep let a stale result or an outdated turn stand."),
      annotator: text(),
      source: z.strictObject({ format: text(), policy_version: text() }).nullish(),
      licence: text(),
      replay: z
        .strictObject({
          status: z.string(),
          environment_version: text(),
          verifier_version: text(),
          success: flag(),
        })
        .nullish()
        .describe("What came of running the whole response, with the steps that are not learned."),
    }),
  }),
);

const preferencePairSchema = z.lazy(() => {
  const side = () =>
    z.strictObject({
      trace_id: text(),
      variant: variant(),
      policy_version: text(),
      ...setting(),
      prompt: prompt()
        .nullish()
        .describe(
          "What only this run saw after the shared prompt, as when a simulated user opens each run in other words.",
        ),
      ...actions(),
      ...verdict(),
      licence: text(),
    });
  const vote = z.strictObject({
    annotator: z.string(),
    group: text(),
    confidence: confidenceSchema.nullish(),
    choice: z.enum(["chosen", "rejected", "tie"]),
    both_acceptable: flag(),
  });
  return z.strictObject({
    ...header("preference_pair"),
    prompt: prompt().describe("The messages with which both runs begin."),
    chosen: side(),
    rejected: side(),
    criterion: criterionSchema
      .nullable()
      .describe("Null if nobody named one; mixed if the edits name several."),
    votes: z.array(vote),
    disagreement: confidenceSchema
      .nullish()
      .describe("The share of votes for another choice; null below two."),
    negative: z.strictObject({
      source: z.enum([...NEGATIVE_SOURCES, "correction", "dataset", "vote"]),
      detail: text(),
      annotator: text(),
    }),
    scope: z
      .enum(SCOPES)
      .nullish()
      .describe(
        "local_error: the runs differ in one step. global_error: in more. fine_grained: both passed or were voted acceptable.",
      ),
    continued_by: text().describe("The model that wrote both runs on from an edit."),
    proposed_by: text().describe("What proposed the correction: like, log or model:<name>."),
    pass_rates: z
      .strictObject({ model: z.string(), corrected: passCount(), original: passCount() })
      .nullish()
      .describe("How often a model that went on from each side reached the task."),
  });
});

const processSampleSchema = z.lazy(() =>
  z.strictObject({
    ...header("process_sample"),
    ...setting(),
    annotator: text(),
    prompt: prompt().min(1),
    ...actions(),
    step_labels: z
      .array(
        z.strictObject({
          step_index: stepIndex(),
          valid: flag(),
          reachable: flag(),
          efficient: flag(),
          permitted: flag(),
          error_type: z.string().min(1).nullish(),
          samples: passCount().nullish().describe("The tries of a model behind a label of reachable."),
        }),
      )
      .describe("One entry for every step of the run as recorded. Null is unknown, never good."),
    outcome: z.enum(OUTCOMES).nullish().describe("The annotator's finding about the task."),
    ...verdict(),
    licence: text(),
  }),
);

const environmentTrajectorySchema = z.lazy(() =>
  z.strictObject({
    ...header("environment_trajectory"),
    variant: variant(),
    annotator: text(),
    continued_by: text().describe("The model that wrote the turns after an edit."),
    proposed_by: text().describe("What proposed the correction: like, log or model:<name>."),
    task: anything(),
    initial_state: anything(),
    environment_version: text(),
    tool_schema_version: text(),
    policy_version: text(),
    tokenizer_version: text(),
    ...setting(),
    prompt: prompt().min(1),
    ...actions(),
    ...verdict(),
    reward_components: anything(),
    step_rewards: z.array(z.number().nullable()).nullish(),
    bootstrap_value: number().describe("The value of the state in which a truncated run stopped."),
    returns: z
      .strictObject({
        gamma: z.number().min(0).max(1),
        basis: z
          .enum(["step_rewards", "final_reward"])
          .describe("final_reward: the run has one reward, which counts as coming with its last action."),
        values: z.array(z.number()).describe("One for each step, then perhaps one for the final answer."),
      })
      .nullish()
      .describe(
        "Written for a run with rewards that terminated, or that was truncated and has a bootstrap_value.",
      ),
    cost: z
      .strictObject({ usd: number(), input_tokens: number(), output_tokens: number(), seconds: number() })
      .nullish(),
    replay: anything(),
    licence: text(),
  }),
);

export type Demonstration = z.infer<typeof demonstrationSchema>;
export type PreferencePair = z.infer<typeof preferencePairSchema>;
export type ProcessSample = z.infer<typeof processSampleSchema>;
export type EnvironmentTrajectory = z.infer<typeof environmentTrajectorySchema>;
export type ContractRow = Demonstration | PreferencePair | ProcessSample | EnvironmentTrajectory;

/** Each contract's schema, under the name that its rows carry. */
export const contractSchemas = {
  demonstration: demonstrationSchema,
  preference_pair: preferencePairSchema,
  process_sample: processSampleSchema,
  environment_trajectory: environmentTrajectorySchema,
};

export type ContractName = keyof typeof contractSchemas;
