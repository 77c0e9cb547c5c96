import { anthropicDialect } from "../anthropic.js";
import { langChainDialect } from "../langchain.js";
import { entriesOf, type Exchange, isEntry, listIn, readExchange } from "../messages/exchange.js";
import { descend, type Dialect, type Located, type Transcript } from "../messages/message.js";
import { chatDialect } from "../openai-chat.js";
import { responsesDialect } from "../openai-responses.js";
import { vercelDialect } from "../vercel-ai.js";

/** The messages in what a tracing tool logged as a call's input. Undefined if it has none. */
export function loggedExchange(request: Located | undefined, tail: Located[]): Exchange | undefined {
  let list = request && listIn(request);
  // LangChain logs a batch of one conversation.
  if (list?.node.get(0)?.type === "array") list = descend(list, 0);
  if (!request || !list) return undefined;
  const first = list.node.get(0);
  return list.node.type === "string" || (first && isEntry(first)) ? { request, list, tail } : undefined;
}

/** The dialect of whichever SDK made the call. */
export function dialectOf(exchange: Exchange): Dialect {
  const entries = entriesOf(exchange);
  const dialects = [langChainDialect(entries[0]), responsesDialect, anthropicDialect, vercelDialect];
  return dialects.find((dialect) => dialect.marks(entries)) ?? chatDialect;
}

export function readLoggedCall(exchange: Exchange): Transcript {
  return readExchange(exchange, dialectOf(exchange));
}
