import type { TraceFormat } from "../trace/trace.js";
import { anthropic } from "./anthropic.js";
import { atif } from "./atif.js";
import { claudeCode } from "./claude-code.js";
import { contract, labelledContract } from "./contract.js";
import { langChain } from "./langchain.js";
import { langfuse } from "./langfuse.js";
import { langSmith } from "./langsmith.js";
import { openAiChat } from "./openai-chat.js";
import { openAiResponses } from "./openai-responses.js";
import { openInference } from "./openinference.js";
import { otelGenAi } from "./otel-genai.js";
import { plain } from "./plain.js";
import { react } from "./react.js";
import { shareGpt } from "./sharegpt.js";
import { sweAgent } from "./swe-agent.js";
import { vercelAi } from "./vercel-ai.js";

/** Every trace format. The first that recognises a record reads it. */
export const traceFormats: readonly TraceFormat[] = [
  contract,
  labelledContract,
  atif,
  plain,
  sweAgent,
  claudeCode,
  openInference,
  otelGenAi,
  langfuse,
  langSmith,
  shareGpt,
  langChain,
  openAiResponses,
  anthropic,
  vercelAi,
  openAiChat,
  react,
];
