export { applyEdits } from "./edit/apply-edits.js";
export { type Change, checkEdit, fieldAt, isFieldName, stepAt } from "./edit/check-edits.js";
export {
  type Correction,
  correctionSchema,
  type Reading,
  REVIEWS,
  submittedTexts,
  type Version,
} from "./edit/correction.js";
export { deriveEdits } from "./edit/derive-edits.js";
export { boxName, type Confirmation, confirmationSchema, type Edit, editSchema } from "./edit/edit.js";
export {
  type EditOptions,
  editOptions,
  type EditOptionsInput,
  editOptionsSchema,
  isEditable,
  unknownOption,
} from "./edit/options.js";
export { pairOf, type Side, upTo } from "./edit/pair.js";
export { editOptionsFromConfig } from "./edit/read-config.js";
export { holdsSame, isBlank, parseTyped } from "./edit/replace-field.js";
export { type Outcome, revise, type RevisedStep, type Revision } from "./edit/revise.js";
export { firstStaleStep, observationsAnswering, type UnusedEdit, unusedEdits } from "./edit/stale.js";

export { revisedRow } from "./formats/contract.js";
export { traceFormats } from "./formats/formats.js";
export { isOnlyPlainView, roleOf } from "./formats/plain.js";
export { reactRecord } from "./formats/react.js";
export { readTraces, type TraceReading } from "./formats/read-traces.js";

export type { Piece } from "./json/block.js";
export { contentId } from "./json/content-id.js";
export { jsonEqual } from "./json/equal.js";
export { Json, type JsonInput, jsonPieces, type Path, toJson } from "./json/json.js";
export { type PackedJson, packJson, unpackJson } from "./json/pack.js";
export { prettyJson } from "./json/pretty.js";
export { type JsonRecord, readRecords } from "./json/read-records.js";

export { describeProblem, InputError, type Place, type Problem, problemOf } from "./problem.js";

export {
  type Comparison,
  decide,
  flipped,
  type Negative,
  NEGATIVE_SOURCES,
  type NegativeSource,
  runKey,
  type Scope,
  taskKey,
  type Vote,
  voteSchema,
} from "./supervision/comparison.js";
export {
  type Ending,
  type Run,
  runOf,
  type ToolStatus,
  toolStatusOf,
  withoutVerdict,
} from "./supervision/run.js";
export { Agreement, agreementOf, type AgreementReport } from "./supervision/agreement.js";
export { type Alpha, krippendorffAlpha } from "./supervision/alpha.js";
export { type Fit, fitBradleyTerry } from "./supervision/bradley-terry/fit.js";
export { winProbability } from "./supervision/bradley-terry/solve.js";
export type { Match } from "./supervision/bradley-terry/tally.js";
export { isContractRow } from "./supervision/contracts/check-row.js";
export { contractJsonSchema } from "./supervision/contracts/json-schema.js";
export { actionsOf, headerOf, partOf, settingOf } from "./supervision/contracts/parts.js";
export { NOBODY, readContractRow } from "./supervision/contracts/read-row.js";
export {
  contractSchemas,
  type Demonstration,
  type EnvironmentTrajectory,
  type PreferencePair,
  type ProcessSample,
} from "./supervision/contracts/schemas.js";
export { checkGamma, discountedReturns, returnsOf } from "./supervision/returns.js";
export { confidenceOf, CRITERIA, criterionOf, MIXED } from "./supervision/criterion.js";
export {
  type Labels,
  labelsSchema,
  STEP_AXES,
  type StepAxis,
  type StepLabel,
  OUTCOMES,
  tidyLabels,
} from "./supervision/labels.js";
export { checkCorrection, checkCorruption } from "./supervision/check-intent.js";
export { barredSteps, checkLabels, forbids } from "./supervision/check-labels.js";
export { trainedPair } from "./supervision/trained-pair.js";
export { AXIS_WORDING, CORRUPT_BRIEF, type Questions, questionsOf } from "./supervision/questions.js";

export { type DiffPiece, diffText } from "./text/diff-text.js";
export { type EditDistance, editDistance } from "./text/edit-distance.js";
export { withLf } from "./text/line-ends.js";
export { nearestName } from "./text/nearest-name.js";
export { PLACEHOLDERS } from "./text/placeholders.js";

export { checkCall } from "./tools/check-call.js";
export { checkRevisionCalls } from "./tools/check-revision-calls.js";
export { stepCalls } from "./tools/step-calls.js";
export { type ToolCall, toolCallOf } from "./tools/tool-call.js";
export { readTools, type Tool } from "./tools/tool-list.js";

export type { Author, Field, FieldKind } from "./trace/field.js";
export { parseTrace, type TraceOptions } from "./trace/parse-trace.js";
export { traceContent } from "./trace/trace-content.js";
export type { Step } from "./trace/step.js";
export { type PlainTrace, type Trace, type TraceFormat, type TraceKeys, traceSchema } from "./trace/trace.js";
