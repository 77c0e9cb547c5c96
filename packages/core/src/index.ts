export { Column } from "./compact/column.js";
export { Lists } from "./compact/lists.js";
export { type Key, Numbering, range } from "./compact/numbering.js";
export { isContractRow } from "./contracts/check-row.js";
export { contractJsonSchema } from "./contracts/json-schema.js";
export { actionsOf, headerOf, partOf, settingOf } from "./contracts/parts.js";
export { checkGamma, discountedReturns, returnsOf } from "./contracts/returns.js";
export {
  type ContractName,
  contractSchemas,
  type Demonstration,
  type EnvironmentTrajectory,
  type PreferencePair,
  type ProcessSample,
} from "./contracts/schemas.js";
export { type Action, actionsIn, commandOf } from "./diagnosis/actions.js";
export { type AlignedRow, type Alignment, alignRuns, closestRun } from "./diagnosis/align-runs.js";
export { changeTest, type DiagnosisOptions } from "./diagnosis/changes.js";
export {
  actionKey,
  type ArgumentDifference,
  argumentDifferences,
  describeDifferences,
  shortened,
} from "./diagnosis/compare-actions.js";
export { simpleCommands } from "./diagnosis/commands.js";
export { type Expectations, expectations, type ExpectedCall } from "./diagnosis/expectations.js";
export {
  type Fault,
  type FaultKind,
  type FaultOptions,
  likeliestFault,
} from "./diagnosis/likeliest-fault.js";
export { identifiersIn, type NewValue, SeenWords, wordsIn } from "./diagnosis/new-values.js";
export { stepMarks, type StepMarks } from "./diagnosis/step-marks.js";
export { applyEdits } from "./edit/apply-edits.js";
export { checkEdit, fieldAt, isFieldName, stepAt } from "./edit/check-edits.js";
export { deriveEdits } from "./edit/derive-edits.js";
export {
  boxName,
  type Confirmation,
  type Edit,
  editSchema,
  insertStep,
  type KeptTurn,
  type NewStep,
  type Replace,
  submittedTexts,
} from "./edit/edit.js";
export { isAnswerOutdated, isThoughtOnly, outdatedFields, withoutOutdatedThoughts } from "./edit/fork.js";
export {
  editOptions,
  type EditOptions,
  type EditOptionsInput,
  editOptionsSchema,
  canEdit,
  hidesOutcome,
  isEditable,
  unknownOption,
} from "./edit/options.js";
export {
  isFixEdit,
  isProposedEdit,
  type Origin,
  originSchema,
  type ProposalSource,
  type ProposalUse,
  proposalUse,
  reboundOrigin,
} from "./edit/origin.js";
export { pairOf } from "./edit/pair.js";
export { AXIS_WORDING, CORRUPT_BRIEF, type Questions, questionsOf } from "./edit/questions.js";
export { editOptionsFromConfig } from "./edit/read-config.js";
export { holdsSame, isBlank, parseTyped } from "./edit/replace-field.js";
export {
  currentReport,
  type ReplayReport,
  replayReportSchema,
  runDigest,
  type StepSearch,
  type Verification,
  verificationSchema,
} from "./edit/replay-report.js";
export { replayVerdict } from "./edit/replay-verdict.js";
export { type Outcome, revise } from "./edit/revise.js";
export { type Change, followsCut, type RevisedStep, type Revision, type Standing } from "./edit/revision.js";
export { firstStaleStep, observationsAnswering, whyResultIsUnknown } from "./edit/stale.js";
export { canBecomeCall, makesCalls, spellsCall } from "./edit/turn-kind.js";
export { type UnusedEdit, unusedEdits } from "./edit/unused-edits.js";
export {
  hasAuthorsEdit,
  isAccepted,
  isModelTurn,
  isNobodysWork,
  isRealResult,
  type Writer,
  writerOf,
  writerOfAnswer,
} from "./edit/writer.js";
export {
  FACT_TYPES,
  type FactKey,
  passedInReplay,
  reportOf,
  type TraceFacts,
  traceFacts,
  type WorkFacts,
  workFacts,
} from "./filter/facts.js";
export { holds, matchesFilter } from "./filter/matches.js";
export { conditionText, type Filter, FilterError, parseFilter } from "./filter/parse-filter.js";
export { searchedText, searchWords } from "./filter/words.js";
export { revisedRow } from "./formats/contract.js";
export { addTraceFormat, hasAddedFormats, traceFormats } from "./formats/formats.js";
export { parseTrace, type TraceOptions } from "./formats/parse-trace.js";
export { isOnlyPlainView, roleOf } from "./formats/plain.js";
export { reactRecord } from "./formats/react.js";
export { readTraces, TraceReader, type TraceReading } from "./formats/read-traces.js";
export { CHANGED_BY_HAND, readAs, restoreTrace } from "./formats/stored-trace.js";
export { traceContent } from "./formats/trace-content.js";
export { joinPieces, type Piece } from "./json/block.js";
export { contentId, hexOf, textKey } from "./json/content-id.js";
export { jsonEqual } from "./json/equal.js";
export {
  Json,
  type JsonInput,
  JsonItems,
  jsonPieces,
  type JsonType,
  type Path,
  toJson,
} from "./json/json.js";
export { type Patch, patchJson } from "./json/patch.js";
export { prettyJson } from "./json/pretty.js";
export {
  type Bookmark,
  type JsonRecord,
  readRecords,
  recordsFrom,
  startOfInput,
} from "./json/read-records.js";
export type { JsonStore } from "./json/store.js";
export { joinTexts, quoted, unquoted } from "./json/strings.js";
export { confidenceOf, criterionOf, mixedCriteriaOf } from "./labels/criterion.js";
export {
  type Labels,
  labelsSchema,
  OUTCOMES,
  STEP_AXES,
  type StepAxis,
  type StepLabel,
  tidyLabels,
} from "./labels/labels.js";
export {
  decide,
  flipped,
  type Negative,
  NEGATIVE_SOURCES,
  type NegativeSource,
  type Scope,
  type Vote,
  voteSchema,
} from "./labels/votes.js";
export { parseWith } from "./parse-with.js";
export { describeProblem, InputError, type Place, type Problem, problemOf } from "./problem.js";
export { Agreement, type AgreementAnswers, agreementOf, type AgreementReport } from "./readings/agreement.js";
export { checkCorrection, type CorrectionContent, problemsIn } from "./readings/check-correction.js";
export { barredSteps, checkLabels, forbiddenSteps, forbids } from "./readings/check-labels.js";
export { type Comparison, runKey, taskKey } from "./readings/comparison.js";
export {
  type Correction,
  correctionId,
  correctionSchema,
  isCorrection,
  isMachineWork,
  type Reading,
  type Readings,
  REVIEWS,
  weightOf,
} from "./readings/correction.js";
export {
  isProposal,
  makeProposal,
  type Proposal,
  type ProposalParts,
  proposalValue,
  proposerOf,
} from "./readings/proposal.js";
export { NOBODY, readContractRow } from "./readings/read-contract-row.js";
export { readPreferenceRow } from "./readings/read-preference-row.js";
export type { Dated, Version } from "./readings/version.js";
export {
  FILE_PASSED_OVER,
  LEFT_OUT,
  type LeftOutReason,
  NOT_PAIRED,
  NOT_WRITTEN,
  NOTE,
  type NoteReason,
  type NotPairedReason,
  type NotWrittenReason,
  REASONS,
} from "./reasons.js";
export { type Alpha, krippendorffAlpha, type Unit } from "./statistics/alpha.js";
export { type Fit, fitBradleyTerry, type Group } from "./statistics/bradley-terry/fit.js";
export { winProbability } from "./statistics/bradley-terry/solve.js";
export type { Match } from "./statistics/bradley-terry/tally.js";
export { type Estimate, gainOf, type PassCount, passRate } from "./statistics/pass-rate.js";
export { counted, grouped } from "./text/counts.js";
export { type DiffPiece, diffText } from "./text/diff-text.js";
export { editDistance, type EditDistance } from "./text/edit-distance.js";
export { withLf } from "./text/line-ends.js";
export { nearestName } from "./text/nearest-name.js";
export { PLACEHOLDERS } from "./text/placeholders.js";
export { remembered } from "./text/remembered.js";
export { checkCall } from "./tools/check-call.js";
export { hasFailed } from "./tools/failed-call.js";
export { stepCalls } from "./tools/step-calls.js";
export { type ToolCall, toolCallOf, withCall } from "./tools/tool-call.js";
export { readTools, type Tool, toolList } from "./tools/tool-list.js";
export { type Author, type CallLink, Field, type FieldKind, type FieldRole } from "./trace/field.js";
export { withoutSuffix, withSuffix } from "./trace/id-suffix.js";
export { knownRun, runOf, toolStatusOf, withoutVerdict } from "./trace/run-of.js";
export type { Cost, Ending, Run, ToolStatus } from "./trace/run.js";
export { type Side, upTo } from "./trace/side.js";
export { Step } from "./trace/step.js";
export { promptOf, taskIdOf, traceKey, valueAt } from "./trace/trace-task.js";
export {
  type PlainTrace,
  type Rewrite,
  type RewrittenStep,
  type Trace,
  type TraceFormat,
  type TraceKeys,
  traceSchema,
  type TraceView,
} from "./trace/trace.js";
