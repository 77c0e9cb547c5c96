import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../state/session.js";

const PAUSE_MS = 200;

/**
 * The result of work on the whole trace, which can take longer than a frame. While somebody types it is the last
 * one, until they pause or it is needed `now`.
 */
export function useAtPause<Item>({ review, history }: Session, work: () => Item[], now = false): Item[] {
  const [settled, setSettled] = useState(review);
  const isTyping = history.present.typedAt !== undefined && settled !== review && !now;
  useLayoutEffect(() => {
    if (!isTyping) return;
    const timer = setTimeout(() => setSettled(review), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [review, isTyping]);
  const last = useRef<Item[]>([]);
  if (!isTyping) last.current = work();
  return last.current;
}
