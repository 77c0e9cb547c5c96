export {
  fromLabelStudioTask,
  type FromTaskOptions,
  isLabelStudioTask,
  NO_CONTROL_MATCHES,
  noControlMatches,
} from "./read/from-task.js";
