// The process in which the library's `exportFiles` runs a large export.
import { workersFor } from "./early-workers.js";
import { loadCommand } from "./load-command.js";

const workers = workersFor(true);
loadCommand().command.runExportProcess(workers);
