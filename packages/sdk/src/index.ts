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
export {
  type Fix,
  fixesIn,
  type LikeOptions,
  type ModelFixOptions,
  type ModelOutcome,
  type NoProposalReason,
  type Note,
  proposalsInLog,
  proposeByModel,
  proposeLike,
  verifyProposal,
} from "@tracemend/suggest";
