export { LabelStudioError } from "./api/api-error.js";
export {
  type Connection,
  type ConnectionOptions,
  connectLabelStudio,
  type RequestOptions,
} from "./api/connect.js";
export { type AnyIterable, groupCorrections } from "./api/group-corrections.js";
export type { Project } from "./api/open-project.js";
export { type PullOptions, pullTasks } from "./api/pull-tasks.js";
export { type ComparisonPushOptions, pushComparisons } from "./api/push-comparisons.js";
export { type PushOptions, type PushResult, pushTraces } from "./api/push-traces.js";
export { tasksWithWork } from "./api/task-with-work.js";
export type { Written } from "./api/write-project.js";
export { createProxy } from "./proxy/on-demand.js";
export { fromLabelStudioTask } from "./read/from-task.js";
export {
  type DataPaths,
  labelStudioMapping,
  type Mapping,
  mappingFromConfig,
} from "./read/mapping/mapping.js";
export type { ReadOptions } from "./read/read-submission.js";
export { LabelStudioReader, type ReaderOptions, type TaskTimes, UnmappedError } from "./read/reader.js";
export { tableSeparator } from "./read/shapes/table.js";
export { comparisonConfig, toComparisonTask } from "./write/comparison-task.js";
export { Coverage, type CoverageCounts } from "./write/coverage.js";
export { labelingConfig } from "./write/labeling-config.js";
export {
  type Changes,
  type PageOptions,
  type TaskOptions,
  taskWriter,
  toLabelStudioTask,
} from "./write/to-task.js";
