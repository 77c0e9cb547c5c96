import { counted, type FactKey, grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { type Address, go } from "../address.js";
import { FACTS } from "./fact-names.js";
import { Groups } from "./groups.js";
import { TraceTable } from "./trace-table.js";
import type { List } from "./use-list.js";

interface ListPaneProps {
  list: List;
  address: Address;
  annotator: string;
  cursor: number;
  onCursor: (index: number) => void;
}

/** The traces of the view: a whole table, or a narrow one beside an open trace. */
export function ListPane({ list, address, annotator, cursor, onCursor }: ListPaneProps): JSX.Element {
  const { total, counts, indexing, keys } = list;
  const { sort, descending, group } = address;
  const isWhole = address.trace === undefined;
  return (
    <section class={isWhole ? "list" : "list narrow"} aria-label="List">
      <div class="row tools">
        <span role="status">
          {list.isLoaded && (
            <strong>
              {total !== counts.traces && `${grouped(total)} of `}
              {counted(counts.traces, "trace")}
            </strong>
          )}
        </span>
        {!indexing.done && (
          <span class="quiet">
            Reading the input…{indexing.share !== undefined && ` ${Math.floor(100 * indexing.share)}%`}
          </span>
        )}
        {isWhole && (
          <>
            <KeyMenu
              id="group"
              label="Group by"
              none="Nothing"
              keys={keys.filter((key) => key !== "id")}
              value={group}
              onPick={(key) => go({ group: key })}
            />
            <KeyMenu
              id="sort"
              label="Sort by"
              none="Input order"
              keys={keys}
              value={sort}
              onPick={(key) => go({ sort: key })}
            />
            <button
              disabled={!sort}
              aria-pressed={!!descending}
              onClick={() => go({ descending: !descending })}
            >
              Descending
            </button>
          </>
        )}
      </div>
      <div role="alert">{isWhole && list.failure && <p class="note fault">{list.failure}</p>}</div>
      <div class="tables">
        {group && <Groups key={group} by={group} address={address} annotator={annotator} list={list} />}
        <TraceTable list={list} address={address} cursor={cursor} onCursor={onCursor} />
        {list.isLoaded && total === 0 && (
          <p class="empty quiet">{indexing.done ? "No trace matches." : "No trace matches so far."}</p>
        )}
      </div>
    </section>
  );
}

interface KeyMenuProps {
  id: string;
  label: string;
  /** The name of the choice of no key. */
  none: string;
  keys: readonly FactKey[];
  value: FactKey | undefined;
  onPick: (key: FactKey | undefined) => void;
}

function KeyMenu({ id, label, none, keys, value, onPick }: KeyMenuProps): JSX.Element {
  // An address may name a fact that no trace has.
  const offered = value && !keys.includes(value) ? [...keys, value] : keys;
  return (
    <label class="row quiet">
      {label}
      <select
        id={id}
        value={value ?? ""}
        onChange={(event) => onPick(offered[event.currentTarget.selectedIndex - 1])}
      >
        <option value="">{none}</option>
        {offered.map((key) => (
          <option value={key}>{FACTS[key].name}</option>
        ))}
      </select>
    </label>
  );
}
