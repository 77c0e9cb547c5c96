export { datasetInput } from "./dataset-input.js";
export { checkFiles, exportFiles, exportHere, readFiles } from "./export-files.js";
export type { FileOptions, FilesOptions } from "./file-options.js";
export { inputFiles, type InputFiles } from "./folders/files.js";
export { PROPOSALS_FILE, REPLAY_REPORT, REPLAYED_FILE } from "./folders/folder.js";
export { listedExportsNear, refuseListed } from "./folders/listed-exports.js";
export { type InputFile, pipedFile } from "./input/input-file.js";
export { type PassedOver, pathsByReason } from "./input/passed-over.js";
export { inFile } from "./read-fault.js";
export { readBenchmarks } from "./read/benchmarks.js";
export { readCorrections } from "./read/corrections.js";
export { noTraces, traceCount, type TraceInput, type TraceTotals } from "./read/distinct-traces.js";
export { configured, readOptions, traceOptions } from "./read/read-options.js";
export { serveExport } from "./export-process.js";
export { writeShardFiles } from "./shards/write-shard-files.js";
export { isShard, shardContents, tracesWithWork, type TraceWithWork } from "./read/replayed-work.js";
export type { TracesSlice } from "./read/trace-slices.js";
export { tracesIn, type TraceSharing } from "./read/traces.js";
export { type Config, loadConfig, readText } from "./readers/config.js";
export { holdsCorrections } from "./readers/file-content.js";
export { isPotatoConfig, loadConfigs, potatoProject } from "./readers/potato-project.js";
export {
  isTorn,
  NEWLINE,
  parseLine,
  type Rejection,
  rejectionLine,
  savedTraceKey,
  saveKey,
  saveLine,
  type Slot,
  slotSchema,
  valueSchema,
  type Withdrawal,
  withdrawalLine,
} from "./readers/saves.js";
export { evaluateFiles } from "./replay/evaluate-files.js";
export type { EvaluateFilesOptions } from "./replay/evaluate-options.js";
export type { ModelSummary, Rate } from "./replay/model-findings.js";
export { replayFiles } from "./replay/replay-files.js";
export type { ReplaySummary } from "./replay/replay-findings.js";
export type { ReplayFilesOptions } from "./replay/replay-options.js";
export { evaluateInput } from "./replay/run-evaluation.js";
export { replayToFolder, replayToStream } from "./replay/write-replay.js";
export { suggestFiles } from "./suggest/suggest-files.js";
export type { SuggestSummary } from "./suggest/suggest-findings.js";
export type { SuggestFilesOptions } from "./suggest/suggest-options.js";
export { suggestToFolder } from "./suggest/write-suggestions.js";
export { Neighbours } from "./tasks/neighbours.js";
export { CONFIG_FILE, type Reserve, TASKS_FILE, writeTasks } from "./tasks/write-tasks.js";
export { SLICED_BYTES, startWorkers, threadHost, type ThreadHost } from "./threads/workers.js";
export { workOnSlices } from "./work-on-slices.js";
