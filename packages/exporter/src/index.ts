export { addCounts, tally } from "./compact/counts.js";
export { groupsOf } from "./compact/groups-of.js";
export { digest } from "./compact/keys.js";
export { rankOf } from "./compact/seeded.js";
export { sectionOf } from "./config-section.js";
export { type Contradiction, Contradictions } from "./contradictions/contradictions.js";
export { judgementOf, NONE } from "./contradictions/judgement.js";
export { NEAR } from "./duplicates/min-hash.js";
export { NearDuplicates, TEMPLATE_SHARE } from "./duplicates/near-duplicates.js";
export { visitNeighbours } from "./duplicates/neighbours.js";
export { type Fingerprints, Repeats } from "./duplicates/repeats.js";
export { mix, shingle } from "./duplicates/shingles.js";
export { commonShingles } from "./duplicates/template.js";
export {
  CONTRADICTION_REMEDIES,
  type ContradictionReport,
  describeLengths,
} from "./manifest/contradictions.js";
export { type Manifest, MANIFEST, readManifest } from "./manifest/manifest.js";
export { type Redacted, REDACTED } from "./manifest/privacy.js";
export { DIMENSIONS, type QualityOptions } from "./manifest/quality.js";
export type { Ranking } from "./manifest/rankings.js";
export { describeRuns } from "./manifest/runs.js";
export { isLengthShortcut, lengthAccuracy } from "./manifest/shortcuts.js";
export { shareUnitOf, SPLITS } from "./manifest/splits.js";
export { COMMITTING, sizeOf } from "./output/commit.js";
export { Copier } from "./output/copier.js";
export { FileSink } from "./output/file-sink.js";
export { type Extent, HeldOutput, type Placement, type Placements } from "./output/held-output.js";
export { locked } from "./output/lock.js";
export { surveyRows } from "./output/parquet/columns.js";
export { requirePath } from "./output/require-path.js";
export { StagedFolder } from "./output/staged-folder.js";
export { openStaging } from "./output/staging.js";
export type { RunCounts } from "./pairs/build-pairs.js";
export type { PairOptions } from "./pairs/pair-options.js";
export { type Perturbation, PERTURBATIONS } from "./pairs/perturb.js";
export { Rankings } from "./pairs/rankings.js";
export { currentReadings } from "./pipeline/current-readings.js";
export { checkDataset, exportDataset, type ExportOptions } from "./pipeline/export-dataset.js";
export { exportPairs } from "./pipeline/export-pairs.js";
export { type DatasetOptions, SFT_MODES, STALE_MODES } from "./pipeline/options.js";
export { ShardReader, STDIN } from "./pipeline/read-shards.js";
export { rowsAhead, rowsKey } from "./pipeline/rows-ahead.js";
export {
  plainOptions,
  SliceableReadings,
  type SliceExport,
  sliceExporter,
  type SliceMerger,
  type SliceOptions,
} from "./pipeline/slices.js";
export { whyNoTrainerRow } from "./pipeline/trainable.js";
export { type ShardEnd, type ShardOptions, type ShardPosition, ShardWriter } from "./pipeline/write-shard.js";
export { type DeletionList, joinedLists, listedTraces } from "./privacy/deletion-list.js";
export { holdsListed } from "./privacy/holds-listed.js";
export { privacyFromConfig, type PrivacyOptions } from "./privacy/options.js";
export { classOf, redactText, scanForSecrets } from "./privacy/redaction.js";
export { Redactor, withoutCredentials } from "./privacy/redactor.js";
export { mayHoldCredential } from "./privacy/survey.js";
export { Withholding } from "./privacy/withholding.js";
export { measuredTexts } from "./records/edit-record.js";
export { problemRecord, PROBLEMS, readProblemRecord } from "./records/problem-record.js";
export { isCorrectionRecord, readCorrectionRecord } from "./records/read-record.js";
export { readingLine, SHARD_KEY } from "./records/reading-line.js";
export { CORRECTIONS } from "./records/write-record.js";
export { runVerdict } from "./runs/run-verdict.js";
export { acceptWork } from "./select/accept-work.js";
export { ChooseAnnotations } from "./select/annotators/choose.js";
export { ANNOTATOR_MODES, type AnnotatorMode } from "./select/annotators/round.js";
export { TaskEnds } from "./select/annotators/task-ends.js";
export { errorGroupOf, errorTypeOf, labelledErrorType } from "./select/quality/error-type.js";
export { qualityFromConfig } from "./select/quality/options.js";
export { type Scored, Scorer } from "./select/quality/scorer.js";
export { searchableText } from "./select/quality/scores.js";
export type { SplitOptions } from "./select/split/rules.js";
export { SAVED_SPLITS } from "./select/split/saved.js";
export { nothingMatches, Where } from "./select/where.js";
export { Spool } from "./spool/spool.js";
export { TraceSpool } from "./spool/trace-spool.js";
export { runStages, type Stage } from "./stage.js";
export { ChatTemplate } from "./templates/chat-template.js";
export { rowCheck } from "./templates/check-rows.js";
export { modelJson, modelLacks, readTemplateSource } from "./templates/template-source.js";
export { untilAborted } from "./until-aborted.js";
