import { JsonItems, type NotWrittenReason } from "@tracemend/core";
import type { Message } from "../../messages/message.js";

/**
 * How a trainer spells some messages of a prompt, which follow those in `before`: as items of a list, or as the reason
 * why it cannot. Unless they are the first, they start with a turn of the model.
 */
export type Spelling<Refusal extends NotWrittenReason = NotWrittenReason> = (
  messages: readonly Message[],
  before: readonly Message[],
) => object[] | Refusal;

/** Up to this many parts, a prompt is not worth joining. */
const FEW_PARTS = 4;

interface SpeltPrompt {
  prompt: readonly Message[];
  parts: readonly JsonItems[] | NotWrittenReason;
}

/**
 * Spells the prompts of one correction. Each is mostly the one before it and a few more messages, so only those are
 * spelt, and the rows share the bytes of the rest. A thousand edits in a trace of 1 MB make 1 GB of rows out of a few MB.
 */
export class Prompts {
  private readonly last = new Map<Spelling, SpeltPrompt>();

  /** The items of a prompt, to be spread into a list. */
  spell<Refusal extends NotWrittenReason>(
    prompt: readonly Message[],
    spelling: Spelling<Refusal>,
  ): readonly JsonItems[] | Refusal;
  spell(prompt: readonly Message[], spelling: Spelling): readonly JsonItems[] | NotWrittenReason {
    const last = this.last.get(spelling);
    const known = last && goesOnFrom(last.prompt, prompt) ? last : { prompt: [], parts: [] };
    if (typeof known.parts === "string" || known.prompt.length === prompt.length) return known.parts;
    const items = spelling(prompt.slice(known.prompt.length), known.prompt);
    const parts = typeof items === "string" ? items : withPart(known.parts, items);
    this.last.set(spelling, { prompt, parts });
    return parts;
  }
}

function goesOnFrom(start: readonly Message[], prompt: readonly Message[]): boolean {
  const next = prompt[start.length];
  return (!next || next.role === "assistant") && start.every((message, at) => message === prompt[at]);
}

/** Joins parts of a like size, so that a prompt has few of them and no byte is copied often. */
function withPart(before: readonly JsonItems[], items: readonly object[]): readonly JsonItems[] {
  if (items.length === 0) return before;
  const parts = [...before, new JsonItems(items)];
  while (parts.length > FEW_PARTS && parts.at(-2)!.bytes.length <= 2 * parts.at(-1)!.bytes.length)
    parts.push(new JsonItems(parts.splice(-2)));
  return parts;
}
