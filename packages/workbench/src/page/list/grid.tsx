import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Range } from "../../protocol.js";

export const ROW_HEIGHT = 30;

/** Rows are loaded in steps of this many, with a step to spare on each side of those in sight. */
const STEP = 8;
/** The rows in sight until the grid is measured. Every loaded row is drawn, which is most of the time of a filter. */
const USUAL_ROWS = 32;

export function rangeAt(firstRow: number, rowsInSight = USUAL_ROWS): Required<Range> {
  const offset = Math.max(Math.floor(firstRow / STEP) - 1, 0) * STEP;
  return { offset, limit: (Math.ceil(rowsInSight / STEP) + 3) * STEP };
}

interface GridProps<Row> {
  /** The element's id, which is also its class. */
  id: string;
  label: string;
  /** A value of `grid-template-columns`. */
  columns: string;
  headings: ComponentChildren;
  /** Names what is listed. When it changes, the grid scrolls to its cursor. */
  view: string;
  total: number;
  /** The rows that are loaded, of which the first has the index `offset`. */
  rows: readonly Row[];
  offset: number;
  cells: (row: Row) => ComponentChildren;
  /** Whether this row is the open one. */
  isCurrent: (row: Row) => boolean;
  /** The index of the row that the keys act on. */
  cursor: number;
  onCursor: (index: number) => void;
  onOpen: (index: number) => void;
  /** Called with the rows to load whenever others come into sight. */
  onRange: (range: Required<Range>) => void;
}

/** A table of any length that draws only the rows near those in sight. It has one tab stop, and a cursor. */
export function Grid<Row>(props: GridProps<Row>): JSX.Element {
  const { id, total, rows, offset, cursor, onCursor, onOpen } = props;
  const element = useRef<HTMLDivElement>(null);
  // One row's height goes to the headings.
  const rowsInSight = (): number => Math.max(Math.floor(element.current!.clientHeight / ROW_HEIGHT) - 1, 1);
  const reportRange = (): void =>
    props.onRange(rangeAt(element.current!.scrollTop / ROW_HEIGHT, Math.max(rowsInSight(), USUAL_ROWS)));

  useLayoutEffect(() => {
    const grid = element.current!;
    const [highest, lowest] = [cursor * ROW_HEIGHT, (cursor + 1 - rowsInSight()) * ROW_HEIGHT];
    grid.scrollTop = Math.max(Math.min(grid.scrollTop, highest), lowest);
    reportRange();
  }, [cursor, total > cursor, props.view]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== element.current || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = rowsInSight();
    const moves = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const move = ({ ...moves, End: total, Home: -total } as Partial<Record<string, number>>)[event.key];
    if (move !== undefined) onCursor(Math.max(Math.min(cursor + move, total - 1), 0));
    else if (event.key === "Enter" && cursor < total) onOpen(cursor);
    else return;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent, index: number): void => {
    if ((event.target as Element).closest("a, button")) return;
    onCursor(index);
    onOpen(index);
  };
  return (
    <div
      ref={element}
      id={id}
      class={`grid ${id}`}
      role="grid"
      tabIndex={0}
      aria-label={props.label}
      aria-rowcount={total + 1}
      aria-activedescendant={rows[cursor - offset] ? `${id}-${cursor}` : undefined}
      style={{ "--columns": props.columns }}
      onScroll={reportRange}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="headings" aria-rowindex={1}>
        {props.headings}
      </div>
      <div
        role="rowgroup"
        style={{ height: `${total * ROW_HEIGHT}px`, paddingTop: `${Math.min(offset, total) * ROW_HEIGHT}px` }}
      >
        {rows.map((row, position) => {
          const index = offset + position;
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={index === cursor}
              aria-current={props.isCurrent(row) || undefined}
              onClick={(event) => onClick(event, index)}
            >
              {props.cells(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
