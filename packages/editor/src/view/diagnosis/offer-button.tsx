import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { fieldKey } from "../../state/draft.js";
import { type Offer, take } from "../../state/offers.js";
import { useEditor } from "../context.js";
import { KEY, pressedBy } from "../keys.js";
import { useFindings } from "./findings.js";

/** The offer that the key takes. Only a step has one, since the key acts on the step that has the focus. */
export const KeyedOffer = createContext<Offer | undefined>(undefined);

interface OfferButtonProps {
  offer: Offer | undefined;
  /** The key of an inserted step to fill, in place of adding one. */
  into?: string;
  children: ComponentChildren;
}

/** Works an offered call into the trace, as one change that Undo takes back. */
export function OfferButton({ offer, into, children }: OfferButtonProps): JSX.Element | null {
  const { trace, readOnly, change, goTo } = useEditor();
  const { taken } = useFindings();
  const hasKey = useContext(KeyedOffer) === offer;
  if (!offer || readOnly) return null;
  if (taken.has(offer)) return <span class="badge good">Taken</span>;
  const accept = (): void =>
    change(
      (draft) => {
        const next = take(draft, trace, offer, into);
        // The focus stays out of the boxes, so that the next key can be Run.
        goTo(offer.op === "insert" ? `card:${into ?? next.entries.at(-1)!.key}` : `card:step:${offer.step}`);
        return next;
      },
      offer.op === "replace"
        ? fieldKey(offer.step, offer.texts[0]!.field.name)
        : (into ?? `add:${offer.step}`),
    );
  return (
    <button type="button" class="offer" {...(hasKey && pressedBy(KEY.take))} onClick={accept}>
      {children}
    </button>
  );
}
