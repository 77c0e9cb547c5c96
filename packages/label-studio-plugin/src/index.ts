export {
  fromLabelStudioTask,
  isLabelStudioTask,
  NO_CONTROL_MATCHES,
  noControlMatches,
} from "./read/from-task.js";
export { labelingConfig } from "./write/labeling-config.js";
export { type PageOptions, type TaskOptions, taskWriter, toLabelStudioTask } from "./write/to-task.js";
