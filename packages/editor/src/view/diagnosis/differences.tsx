import { type ArgumentDifference, Json } from "@tracemend/core";
import type { JSX } from "preact";
import { Diff } from "../diff.js";

const MAX_SHOWN = 12;
/** Values up to this length are shown whole, one after the other. Longer ones get a diff. */
const SHORT = 160;

const textOf = (json: string): string => Json.parse(json).string ?? json;

/** The arguments in which two calls differ: what the run has, struck through, and then the other value. */
export function Differences({ list }: { list: readonly ArgumentDifference[] }): JSX.Element {
  return (
    <ul class="differences code">
      {list.slice(0, MAX_SHOWN).map(({ path, made, wanted }) => (
        <li>
          {path && `${path}: `}
          {made && wanted && (path === "" || made.length + wanted.length > SHORT) ? (
            <Diff before={textOf(made)} after={textOf(wanted)} />
          ) : (
            <>
              {made && <del>{made}</del>} {wanted && <ins>{wanted}</ins>}
            </>
          )}
        </li>
      ))}
      {list.length > MAX_SHOWN && <li class="quiet">and {list.length - MAX_SHOWN} more</li>}
    </ul>
  );
}
