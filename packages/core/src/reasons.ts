// Everything that an export counts by reason: a code for programs, and a sentence for people. The manifest has the
// counts under both. Shards and saves store the sentences and programs read the codes, so neither may change.

/** A function puts its arguments into the sentence as they are, so that the code can be found from the result. */
type Sentences = Record<string, string | ((...parts: never[]) => `${string} ${string}`)>;

type SentenceOf<Table> = {
  [Code in keyof Table]: Table[Code] extends (...parts: never[]) => infer Sentence ? Sentence : Table[Code];
}[keyof Table];

/** Why an annotation is not exported. */
export const LEFT_OUT = {
  // By the reader of its file.
  cancelled: "cancelled",
  rejected: "rejected in review",
  unsubmitted_prediction: "prediction that nobody submitted",
  copied: "copied from another task",
  deleted: "deleted",
  no_annotation: "no annotation",
  no_choice: "no run was chosen",
  other_schemes: "only other schemes",
  saved_again: "saved again",
  unfinished_save: "unfinished save",
  withdrawn: "withdrawn",
  moved: "moved to another name",
  acceptance_taken_back: "acceptance taken back",
  proposal_rejected: "proposal rejected",
  // For privacy.
  deletion_list: "on the deletion list",
  expired: "past the retention limit",
  undated: "of unknown age under a retention limit",
  equal_once_redacted: "the same on both sides once secrets are replaced",
  // In the choice among versions and annotators.
  proposal: "proposed by a machine, and not accepted",
  proposal_decided: "a proposal on which a person has decided",
  proposal_not_needed: "a proposal for a trace that has another correction",
  duplicate: "duplicate",
  superseded: "superseded",
  not_in_newer_export: "not in a newer export of its task",
  not_latest: "not the latest",
  not_reviewed: "not reviewed",
  one_annotator: "only one annotator",
  agrees: "counted with an annotator who agrees",
  disagreement: "annotators disagree",
  problem_in_other_annotation: "another annotation of the trace has a problem",
  filtered: "not matched by --where",
  // For its rows, or their quality.
  same_run: "a run compared with itself",
  other_criterion: "another criterion",
  failed_verifier: "failed the verifier",
  not_verified: "not verified",
  no_row: "no row in this format",
  score_too_low: (score: string, minimum: number) => `${score} below ${minimum}`,
  score_unknown: (score: string) => `${score} unknown`,
  not_selected: "not selected",
} as const satisfies Sentences;

export type LeftOutReason = SentenceOf<typeof LEFT_OUT>;

/** Why a row is not written. */
export const NOT_WRITTEN = {
  // A turn that must not be learned.
  outdated_turn: "the rows of an outdated turn",
  labelled_turn: "a turn labelled invalid or not permitted",
  masked_turn: "a turn masked in the trace (as by weight: 0)",
  faulty_call: "a turn with a faulty call that was left as it was",
  half_turn: "half a turn",
  // A row of a whole trace.
  nothing_left: "the edits leave nothing of the trace",
  barred_demonstration: "a whole trace with a step that must not be learned",
  trace_stale: "a whole trace with a stale result before its edits",
  low_gain: "a pair or KTO row of a correction whose gain is below --min-gain",
  unknown_gain: "a pair or KTO row of a correction whose gain was not measured",
  unvouched_turn: "the rows of a model's turn that no verifier passed and nobody accepted",
  trace_continued:
    "a whole trace with a model's turn before its edits, which no verifier passed and nobody accepted",
  trace_pair_continued: "a pair of whole traces in which a model went on before any turn that a person wrote",
  trace_outdated: "a whole trace with an outdated turn before its edits",
  trace_unread: "a whole trace with a turn that rests on content which is not read",
  trace_barred: (bar: string) => `a whole trace with a step ${bar} before its edits`,
  trace_pair_stale: "a pair of whole traces with a stale result before its edits",
  trace_pair_outdated: "a pair of whole traces with an outdated turn before its edits",
  trace_pair_unread: "a pair of whole traces with a turn that rests on content which is not read",
  trace_pair_barred: (bar: string) => `a pair of whole traces with a step ${bar} before its edits`,
  // A pair.
  equal_sides: "a pair whose sides differ in nothing that the model wrote",
  no_rejected_turn: "a pair for a turn that takes the place of none",
  other_history: "a pair whose rejected turn was written for another history",
  other_criterion: "a pair or KTO row of another criterion",
  chosen_elsewhere: "a KTO row against a turn that the same correction chooses elsewhere",
  crashed: "a pair whose worse run ended in an infrastructure error",
  empty_run: "a pair whose better run is empty",
  tie: "a pair of runs that tied",
  different_prompts: "a pair of runs whose prompts differ",
  different_tools: "a pair of runs with different tools",
  masked_run: "a pair of runs of which the better has a step masked in the trace (as by weight: 0)",
  no_divergence: "a pair of runs of which one ends before they diverge",
  diverges_at_input: (input: string) => `a pair of runs that diverge at ${input}, not at the model's`,
  diverges_at_faulty_call: "a pair of runs that diverge where the better one made a failed or faulty call",
  diverges_at_masked_turn:
    "a pair of runs that diverge where the better one is masked in the trace (as by weight: 0)",
  // A turn of a run that nobody edited.
  failed_call: "a turn whose call got an error",
  turn_found_bad: "a turn of a passed run that a label or a correction finds bad",
  repeated_turn: "a turn that an earlier run has after the same prompt",
  kto_unsupported: "a bad turn of a failed run, which only the KTO rows of trl hold",
  // A row of step labels.
  other_axis: (axis: string) => `a row of step labels, as none answers "${axis}" (see --step-axis)`,
  label_on_empty_step: "a label on a step in which the model wrote nothing",
  step_labels_unsupported: "a row of step labels, which only the formats trajectory, trl and contracts hold",
  // What a trainer cannot hold.
  image: "a row with an image",
  misplaced_image: "a row with an image outside a user's message",
  unshown_content: (type: string) => `a row that would lack what the model saw, such as the log's "${type}"`,
  mask_unsupported: "an SFT row with a turn that must stay out of the loss, which this format cannot mask",
  pair_unsupported: "a pair, which this trainer does not take",
  raw_arguments: "a row with a call whose arguments are not a JSON object",
  too_long: "a row over 1 MB once escaped, at which the datasets library stops",
  unreadable_number: "a row with a number that the datasets library cannot read, such as 2^64",
  chat_template: (fault: string) => `a row for which the chat template ${fault}`,
  roles_not_alternating: "a row whose roles do not alternate, such as a user's message right after a result",
  call_tag_in_text: "a row with <tool_call> in the text beside a call",
  bare_date: "a pair with a side that is only a date, which LLaMA-Factory may load as a timestamp",
  axolotl_call: "a pair with a tool call, which Axolotl's DPO drops",
  axolotl_equal_sides: "a pair that differs in nothing that Axolotl's DPO reads",
  axolotl_misplaced_side:
    'a pair with a side that Axolotl\'s DPO may look for in the wrong place, such as "A" or "4"',
} as const satisfies Sentences;

export type NotWrittenReason = SentenceOf<typeof NOT_WRITTEN>;

/** What else happened on the way to the rows. */
export const NOTE = {
  repeated_prompts:
    "annotations whose rows are over 100 times the size of their trace, since each edit repeats the prompt; --sft trace makes one SFT row of each",
  // In reading an annotation.
  unread_text: (key: string) => `traces whose "${key}" is not read`,
  unknown_box: (name: string) => `texts in "${name}", which is no field of the trace and was not read`,
  empty_box: "boxes that were left empty, which keeps their original text",
  box_without_result:
    "boxes with no result beside boxes with one, kept as they were (cleared, or never shown?)",
  emptied_step: "steps deleted by leaving their boxes empty, on tasks of version 1; Undo can do that unasked",
  mark_without_edit: "criteria or confidences beside a box that was not changed",
  trace_id_lost: (input: string) =>
    `traces named task-N, as ${input} has the task's id in place of their own`,
  updater_lost: (input: string) =>
    `updated annotations, credited to whoever first submitted them; ${input} does not say who updated`,
  two_annotators:
    "annotations that a second person updated; other_annotator in their records names the one not credited",
  repeated_id: "traces whose id another trace has too; it got a ~suffix",
  // In its edits.
  unchecked_call: "edited calls not checked, for want of a tool list (--tools)",
  missing_reason: "edits without the required reason, kept",
  outdated_replay: "replays that count for nothing, as the correction was edited since",
  secret_only_edit: "edits that only changed a secret, dropped",
  // In its rows.
  ends_at_stale_result: "rows that end early, at an action whose result is stale",
  ends_at_unknown_result: "rows that end early, at an action whose result is stale or missing",
  ends_before_outdated_turn: "rows that end early, before an outdated turn",
  ends_before_unread: "rows that end early, before a turn that rests on content which is not read",
  ends_before_barred_step: (bar: string) => `rows that end early, before a step ${bar}`,
  ends_at_disagreement: "rows that end early, where the annotators first disagree",
  ends_before_unvouched_turn:
    "rows that end early, before a model's turn that no verifier passed and nobody accepted",
  ends_at_continuation: "pairs that end where a model went on",
  outdated_thought: "outdated thoughts left out of a turn that a person rewrote or kept",
  no_criterion: "left out by --criterion, with no criterion",
  other_criterion: (names: string) => `left out by --criterion, and kept by --criterion ${names}`,
  fitted_to_template: (rewrite: string) => `rows with ${rewrite}, for the chat template`,
  // In its returns.
  no_ending: "runs with a reward and no returns, as their ending is not recorded",
  no_bootstrap: "truncated runs with no returns, for want of a bootstrap value",
  no_step_reward: "runs with no returns, as some step has no reward",
  reward_mismatch:
    "runs with no returns, as their reward is neither the sum nor the last of their step rewards",
} as const satisfies Sentences;

export type NoteReason = SentenceOf<typeof NOTE>;

/** Why a file among the input is not read. */
export const FILE_PASSED_OVER = {
  not_data:
    "not named as data (.json, .jsonl, .ndjson, .traj, .parquet, .eval, or a Label Studio .csv or .tsv)",
  not_json: "no extension, and not JSON",
  hidden: "hidden",
  special_file: "a broken link, a pipe or a device",
  repeated_folder: "a folder that is read under another name",
  empty: "empty",
  earlier_output: "earlier output of tracemend",
  beside_export: "beside an export, which stands for its corrections",
  earlier_problems: "the problems of an earlier export",
} as const satisfies Sentences;

/** Why `tracemend pairs` makes no pair of a run or a task. */
export const NOT_PAIRED = {
  crashed: "runs that ended in an infrastructure error",
  corrected_run: "corrected runs, which have no score",
  repair: "repairs, whose pairs `export` writes",
  unwanted_corruption: "errors put in by a person, which were not asked for",
  unusable_corruption: "tasks to put an error in with no usable edit",
  no_better_run: "tasks with no sound run that is known to be better than another",
  too_many_runs: (most: number) => `runs beyond ${most} of one task`,
  too_many_pairs: (most: number) => `pairs beyond ${most} for one task`,
  not_good: "runs not perturbed, as they are not good",
  not_known_good: "runs not perturbed, as they are not known to be good (--assume-good)",
  nothing_to_perturb: (kind: string) =>
    `good runs with no step that a ${kind} perturbation is sure to make worse`,
} as const satisfies Sentences;

export type NotPairedReason = SentenceOf<typeof NOT_PAIRED>;

/** Each part of the table, under the key that holds its counts. */
export const REASONS = {
  left_out: LEFT_OUT,
  rows_not_written: NOT_WRITTEN,
  notes: NOTE,
  files_passed_over: FILE_PASSED_OVER,
  passed_over: NOT_PAIRED,
};
