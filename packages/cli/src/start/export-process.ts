// The process in which the library's `exportFiles` runs a large export.
import { startWorkers } from "@tracemend/files";
import { loadCommand } from "./load-command.js";

const start = (): ReturnType<typeof startWorkers> => startWorkers(new URL("worker.cjs", import.meta.url));
const early = [start()];

loadCommand().command.runExportProcess(() => early.pop() ?? start());
