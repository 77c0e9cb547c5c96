export { LabelStudioError } from "./api/api-error.js";
export { type Connection, type ConnectionOptions, connectLabelStudio } from "./api/connect.js";
export { type PullOptions, pullTasks } from "./api/pull-tasks.js";
export { type ComparisonPushOptions, pushComparisons } from "./api/push-comparisons.js";
export { type PushOptions, type PushResult, pushTraces } from "./api/push-traces.js";
export { fromLabelStudioTask } from "./read/from-task.js";
export { labelStudioMapping, type Mapping } from "./read/mapping/mapping.js";
export type { ReadOptions } from "./read/read-submission.js";
export { LabelStudioReader, UnmappedError } from "./read/reader.js";
export { tableSeparator } from "./read/shapes/table.js";
export { comparisonConfig, toComparisonTask } from "./write/comparison-task.js";
export { labelingConfig } from "./write/labeling-config.js";
export { type PageOptions, type TaskOptions, toLabelStudioTask } from "./write/to-task.js";

export * from "./internal.js";
