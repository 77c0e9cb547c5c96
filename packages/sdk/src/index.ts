export {
  checkFiles,
  exportFiles,
  type FileOptions,
  type FilesOptions,
  type ModelSummary,
  type Rate,
  readFiles,
} from "@tracemend/files";
export { replayFiles, type ReplayFilesOptions, type ReplaySummary } from "@tracemend/files";
export { evaluateFiles, type EvaluateFilesOptions } from "@tracemend/files";
export { suggestFiles, type SuggestFilesOptions, type SuggestSummary } from "@tracemend/files";
