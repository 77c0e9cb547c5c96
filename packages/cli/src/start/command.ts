// The entry of command.cjs, which holds all of the command. See load-command.ts.
export { workOnSlices } from "../input/slices/slice-worker.js";
export { runProgram } from "../program.js";
export { keepWorkers } from "./workers.js";
