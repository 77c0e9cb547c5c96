// What only the other packages need. It is not in the API reference, and any release may change it.
export { mappingFromConfig } from "./read/mapping/mapping.js";
export { taskWriter } from "./write/to-task.js";
export type { ReaderOptions, TaskTimes } from "./read/reader.js";
