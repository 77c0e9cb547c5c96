import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Card } from "../state/cards.js";

/** One element for each card. Preact passes over an element that it has seen before, without calling its component. */
export function useDrawn(draw: (card: Card) => JSX.Element): (card: Card) => JSX.Element {
  const drawn = useMemo(() => new WeakMap<Card, JSX.Element>(), []);
  return (card) => {
    if (!drawn.has(card)) drawn.set(card, draw(card));
    return drawn.get(card)!;
  };
}
