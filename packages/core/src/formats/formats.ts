import type { TraceFormat } from "../trace/trace.js";
import { openAiChat } from "./openai-chat.js";
import { plain } from "./plain.js";
import { shareGpt } from "./sharegpt.js";

/** Every trace format. The first that recognises a record reads it. */
export const traceFormats: readonly TraceFormat[] = [plain, shareGpt, openAiChat];
