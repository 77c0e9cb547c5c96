import { filterFor, fixId, type FixParts, quote, type TextPlace } from "./fix.js";
import { couldWrite, particularsIn } from "./particulars.js";
import { type Phrase, phrasesBetween, withPhrase } from "./phrases.js";
import type { Run } from "./run.js";

/** A phrase that a person replaced, ready to be tried on a text of another run. */
export interface PhraseFix extends Phrase {
  description: string;
  mend(text: string, step: number, target: Run): string | undefined;
}

/** The phrases that an edit at this step replaced. A command that was rewritten counts as one, to be matched whole. */
export function phraseFixes(before: string, after: string, source: Run, place: TextPlace): PhraseFix[] {
  const phrases = phrasesBetween(before, after);
  const isWhole = phrases.length === 0 && place.isCommand;
  const { task } = source;
  return (isWhole ? [{ from: before, to: after }] : phrases).map((phrase) => {
    const particulars = particularsIn(phrase.from, phrase.to, source, place.step);
    return {
      ...phrase,
      description: `replace ${quote(phrase.from, "the same words")} with ${quote(phrase.to, "what a person wrote")}`,
      mend(text, step, target) {
        const mended = isWhole ? (text === before ? after : undefined) : withPhrase(text, phrase);
        return mended !== undefined && couldWrite(particulars, target, step, target.task === task)
          ? mended
          : undefined;
      },
    };
  });
}

/** The fixes in an edit of a thought, a message, an answer or a text command. */
export function textFixes(before: string, after: string, source: Run, place: TextPlace): FixParts[] {
  const { isCommand } = place;
  return phraseFixes(before, after, source, place).map((fix) => ({
    id: fixId("text", isCommand, fix.from, fix.to),
    description: `In ${isCommand ? "a command" : "what the model wrote"}, ${fix.description}.`,
    filter: filterFor({ words: fix.from, skipsPassed: isCommand }),
    mending: {
      kind: "text",
      mend: (text, where, target) =>
        where.isCommand === isCommand && !(isCommand && target.hasPassed)
          ? fix.mend(text, where.step, target)
          : undefined,
    },
  }));
}
