import { createContext } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { offersIn, searchedStep, type Suspect } from "../../state/diagnosis.js";
import { editedActions, type Offer } from "../../state/offers.js";
import type { Session } from "../../state/session.js";
import { useEditor } from "../context.js";

/** The part of the diagnosis that changes while a trace is open. A keystroke seldom does that, so few draw its readers. */
export interface Findings {
  /** The steps to read first, the likeliest one first. */
  suspects: readonly Suspect[];
  /** The offers whose actions stand in the corrected trace. */
  taken: ReadonlySet<Offer>;
  isComparing: boolean;
  setComparing: (isComparing: boolean) => void;
}

export const FindingsContext = createContext<Findings | undefined>(undefined);

export const useFindings = (): Findings => useContext(FindingsContext)!;

/** Who reads one trace beside a passing run wants the next so too. */
let wasComparing = false;

export function useFindingsOf({ review, search }: Session): Findings {
  const { trace, diagnosis } = useEditor();
  const [wantsComparison, setWanted] = useState(wasComparing);
  const offers = useMemo(() => offersIn(diagnosis), [diagnosis]);
  const edited = offers.length > 0 ? editedActions(review.revision) : undefined;
  const isTaken = offers.map(({ actions }) => actions.every((action) => edited!.has(action)));
  return useMemo(
    () => ({
      suspects: diagnosis.log
        ? [searchedStep(search, trace), diagnosis.fault].flatMap((one) => one ?? [])
        : [],
      taken: new Set(offers.filter((_, at) => isTaken[at])),
      isComparing: wantsComparison && diagnosis.comparison !== undefined,
      setComparing: (isComparing) => setWanted((wasComparing = isComparing)),
    }),
    [diagnosis, search, wantsComparison, isTaken.join()],
  );
}
