import { counted } from "@tracemend/core";
import type { JSX } from "preact";
import { queueName } from "../../queue-protocol.js";
import { linkTo, THE_LIST } from "../address.js";
import { fetchQueue } from "../api.js";
import { useAnswer } from "../use-answer.js";

export interface Offer {
  queue: string;
  words: string;
}

/** A queue that is worth opening, for a trace that is open (`trace`) or was just submitted (`like`). */
export function useOffer(
  kind: "trace" | "like",
  key: string | undefined,
  annotator: string,
  version: unknown,
): Offer | undefined {
  const queue = key === undefined ? undefined : queueName(kind, key);
  const { answer, isCurrent } = useAnswer(
    fetchQueue,
    queue ? { annotator, queue, limit: 0 } : undefined,
    version,
  );
  if (!queue || !isCurrent || !answer?.total) return undefined;
  const { total, isPartial } = answer;
  const words =
    kind === "like"
      ? `The same fix applies to ${isPartial ? "at least " : ""}${counted(total, "other trace")}`
      : `${counted(total, "proposal")} for this trace`;
  return { queue, words };
}

/** `hasKey`: whether `q` opens it. */
export function OfferLink({ offer, hasKey }: { offer: Offer; hasKey: boolean }): JSX.Element {
  return (
    <a class="offer" href={linkTo({ ...THE_LIST, queue: offer.queue })}>
      {offer.words} {hasKey && <kbd aria-hidden>Q</kbd>}
    </a>
  );
}
