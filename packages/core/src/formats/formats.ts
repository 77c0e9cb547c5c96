import type { TraceFormat } from "../trace/trace.js";
import { plain } from "./plain.js";

/** Every trace format. The first that recognises a record reads it. */
export const traceFormats: readonly TraceFormat[] = [plain];
