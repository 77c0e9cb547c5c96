export { checkDataset, exportDataset, type ExportOptions, type Readings } from "./export-dataset.js";
export { problemRecord } from "./ledger.js";
export type { Manifest } from "./manifest.js";
export { ANNOTATOR_MODES, type DatasetOptions, SFT_MODES, STALE_MODES } from "./options.js";
export { checkFolder } from "./output/check-folder.js";
export { FileSink } from "./output/file-sink.js";
export { isCorrectionRecord, readCorrectionRecord } from "./records/read-record.js";
export { Repeats } from "./repeats.js";
export { rowFormats } from "./rows/formats.js";
