import { FACT_TYPES, type FactKey } from "@tracemend/core";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type ListRow, statusOf } from "../../protocol.js";
import { type Address, currentAddress, go, linkTo, openTrace, THE_LIST } from "../address.js";
import { FACTS, shownValue, STATUS_NAMES } from "./fact-names.js";
import { conditionFor, withCondition } from "./filter-text.js";
import { Grid } from "./grid.js";
import type { List } from "./use-list.js";

interface TraceTableProps {
  list: List;
  address: Address;
  cursor: number;
  onCursor: (index: number) => void;
}

/** The columns in their order, each with the most characters that it makes room for. */
const COLUMNS = {
  outcome: 9,
  id: 24,
  task: 8,
  reward: 7,
  ending: 20,
  steps: 6,
  failed_call: 28,
  label: 18,
  model: 20,
  file: 20,
  status: 11,
} satisfies Partial<Record<FactKey, number>>;
type Column = keyof typeof COLUMNS;

/** Beside an open trace there is room for only these. */
const NARROW: readonly Column[] = ["outcome", "id", "status"];

const OUTCOME_SIGNS: Partial<Record<string, string>> = { success: "✓", failure: "✗" };

const valuesOf = (row: ListRow, key: FactKey): (string | number)[] => [row.facts[key] ?? []].flat();

export function TraceTable({ list, address, cursor, onCursor }: TraceTableProps): JSX.Element {
  const isNarrow = address.trace !== undefined;
  const columns = (Object.keys(COLUMNS) as Column[]).filter(
    (key) => list.keys.includes(key) && (!isNarrow || NARROW.includes(key)),
  );
  // A column only ever grows, so that scrolling does not shake the table.
  const widths = useRef<Partial<Record<Column, number>>>({}).current;
  const track = (key: Column): string => {
    if (isNarrow) return key === "id" ? "minmax(0, 1fr)" : key === "outcome" ? "20px" : "96px";
    const lengths = list.rows.map(
      (row) =>
        valuesOf(row, key)
          .map((value) => shownValue(key, value))
          .join(", ").length,
    );
    const width = (widths[key] = Math.min(Math.max(widths[key] ?? 0, ...lengths), COLUMNS[key]));
    const least = key === "status" || key === "outcome" ? COLUMNS[key] : FACTS[key].name.length + 1;
    const room = (characters: number): string => `calc(${characters}ch + 16px)`;
    return key === "task" ? "minmax(26ch, 1fr)" : `minmax(${room(least)}, ${room(Math.max(width, least))})`;
  };
  // The list's own notice tells of an outage.
  const open = (index: number): void =>
    void list.rowAt(index).then(
      (row) => row && openTrace(row.key),
      () => {},
    );
  return (
    <Grid
      id="traces"
      label="Traces"
      columns={columns.map(track).join(" ")}
      headings={columns.map((key) => (
        <Heading column={key} address={address} isNarrow={isNarrow} />
      ))}
      view={JSON.stringify([address.filter, address.sort, address.descending, isNarrow])}
      total={list.total}
      rows={list.rows}
      offset={list.offset}
      cells={(row) =>
        columns.map((key) => (
          <div role="gridcell" class={classOf(key)}>
            {(isNarrow ? narrowCell : cell)(row, key)}
          </div>
        ))
      }
      isCurrent={(row) => row.key === address.trace}
      cursor={cursor}
      onCursor={onCursor}
      onOpen={open}
      onRange={list.setRange}
    />
  );
}

const classOf = (key: Column): string => `${key}-column${FACT_TYPES[key] === "number" ? " number" : ""}`;

/** A click sorts by the column, a second click turns the order round, and a third brings back the input's. */
function Heading(props: { column: Column; address: Address; isNarrow: boolean }): JSX.Element {
  const { column, address, isNarrow } = props;
  const order = address.sort !== column ? undefined : address.descending ? "descending" : "ascending";
  const sort = (): void =>
    go({ sort: order === "descending" ? undefined : column, descending: order === "ascending" });
  return (
    <div role="columnheader" class={classOf(column)} aria-sort={order}>
      <button tabIndex={-1} onClick={sort}>
        <span class={isNarrow && column === "outcome" ? "unseen" : undefined}>{FACTS[column].name}</span>
      </button>
    </div>
  );
}

const traceLink = ({ key, id }: ListRow): JSX.Element => (
  <a class="id" tabIndex={-1} href={linkTo({ ...THE_LIST, trace: key })} title={id}>
    {id}
  </a>
);

const taskText = ({ task }: ListRow): JSX.Element => (
  <span class="quiet" dir="auto" title={task}>
    {task}
  </span>
);

/** An edited trace shows what the verifier said of the repair, if it was asked. */
function badge(row: ListRow): JSX.Element {
  const status = statusOf(row);
  if (status !== "edited" || !row.verdict)
    return <span class={`badge ${status}`}>{STATUS_NAMES[status]}</span>;
  const [tone, text] = row.verdict === "passed" ? ["edited", "✓ Verified"] : ["draft", "✗ Fails"];
  return <span class={`badge ${tone}`}>{text}</span>;
}

function narrowCell(row: ListRow, key: Column): JSX.Element[] {
  if (key === "id") return [traceLink(row), taskText(row)];
  if (key === "status") return [badge(row)];
  const outcome = String(row.facts.outcome);
  return [
    <span class={outcome} role="img" aria-label={outcome}>
      {OUTCOME_SIGNS[outcome]}
    </span>,
  ];
}

function cell(row: ListRow, key: Column): JSX.Element[] {
  if (key === "id") return [traceLink(row)];
  if (key === "status") return [valueButton(key, statusOf(row), badge(row))];
  const buttons = valuesOf(row, key).map((value) => {
    const text = shownValue(key, value);
    if (key !== "outcome") return valueButton(key, value, text);
    return valueButton(key, value, <span class={text}>{`${OUTCOME_SIGNS[text] ?? ""} ${text}`}</span>);
  });
  return key === "task" ? [...buttons, taskText(row)] : buttons;
}

/** A value that a click writes into the filter. */
function valueButton(key: FactKey, value: string | number, shown: JSX.Element | string): JSX.Element {
  const condition = conditionFor(key, value);
  const narrow = ({ shiftKey }: MouseEvent): void => {
    go({ filter: withCondition(currentAddress().filter ?? "", shiftKey ? `-${condition}` : condition) });
    document.getElementById("traces")!.focus();
  };
  return (
    <button tabIndex={-1} title={`Only ${condition} (with Shift: all others)`} onClick={narrow}>
      {shown}
    </button>
  );
}
