import { Column } from "../compact/column.js";
import { Lists } from "../compact/lists.js";
import { Numbering } from "../compact/numbering.js";
import { textKey } from "../json/content-id.js";
import { Json } from "../json/json.js";
import type { JsonRecord } from "../json/read-records.js";
import type { JsonStore } from "../json/store.js";
import { isClaudeCodeLine, Threads } from "./claude-code/threads.js";
import { isEntry } from "./dialects/dialects.js";
import { findExchange } from "./exchange.js";
import { traceFormats } from "./formats.js";
import { isLineLog, type LineLog } from "./line-log.js";
import { conversationsAmong } from "./tracing/conversations.js";
import type { EntryShape } from "./tracing/tracer.js";
import type { TracingFormat } from "./tracing/tracing-format.js";

/** The source of one trace, and the number of the record in which it starts. */
export interface Gathered {
  source: Json;
  record: number;
  /** The format that it is known to be in. */
  format?: string | undefined;
}

/** Collects the records that are only pieces of a trace. */
export interface Gatherer {
  /** The traces that this record completes; undefined if the record is not of this gatherer's kind. */
  take(record: JsonRecord): Gathered[] | undefined;
  /** The traces that the end of the input completes. */
  finish(): Iterable<Gathered>;
}

/** The gatherers for one file, in the order in which they are asked. What waits for the end goes to `store`. */
export function gatherers(format: string | undefined, store: JsonStore): Gatherer[] {
  const tracing = traceFormats.filter(
    (known): known is TracingFormat => "tracer" in known && (format === undefined || format === known.name),
  );
  const shapes = new Set(tracing.map(({ tracer }) => tracer.shape));
  return [
    ...[...shapes].map((shape) =>
      tracingEntries(
        shape,
        tracing.filter(({ tracer }) => tracer.shape === shape),
        store,
      ),
    ),
    claudeCodeLines(store),
    ...traceFormats.filter(isLineLog).map(logLines),
    bareMessages(),
  ];
}

/** Spans, observations or runs. Those of one trace may come in any order, so all wait for the end. */
function tracingEntries(shape: EntryShape, formats: readonly TracingFormat[], store: JsonStore): Gatherer {
  const traces = new Numbering();
  // For each trace: its entries in the store, the record in which it starts, and whether that record holds no other
  // trace. Such a record is stored whole, since it is the source if no more of the trace follows.
  const [stored, firstRecords, startsWhole] = [new Lists(), new Column(), new Column()];
  const entriesIn = (node: Json): Json[] | undefined =>
    shape.entriesIn({ node, path: [] })?.map((entry) => entry.node);
  return {
    take({ value, number: record }) {
      const entries = entriesIn(value);
      if (!entries) return undefined;
      const owners = entries.map((entry) => {
        const id = shape.traceIdOf(entry);
        return traces.add(textKey(id === undefined ? `record ${record}` : `id ${id}`));
      });
      const isWhole = owners.length > 0 && owners.every((trace) => trace === stored.size);
      (isWhole ? [value] : entries).forEach((node, at) => {
        if (owners[at] === stored.size) {
          firstRecords.push(record);
          startsWhole.push(Number(isWhole));
        }
        stored.push(owners[at]!, store.add(node));
      });
      return [];
    },
    *finish() {
      for (let trace = 0; trace < stored.size; trace++) {
        const nodes = stored.at(trace).map((number) => store.at(number));
        const isWhole = startsWhole.at(trace) === 1;
        const entries = isWhole ? [...entriesIn(nodes[0]!)!, ...nodes.slice(1)] : nodes;
        const { name, tracer } =
          formats.find((known) => entries.some((entry) => known.tracer.isCall(entry))) ?? formats[0]!;
        const found = conversationsAmong(tracer, entries);
        const staysWhole = isWhole && nodes.length === 1 && found.length === 1;
        for (const own of found)
          yield {
            source: staysWhole ? nodes[0]! : Json.from(own),
            record: firstRecords.at(trace),
            format: name,
          };
      }
    },
  };
}

function claudeCodeLines(store: JsonStore): Gatherer {
  let threads: Threads | undefined;
  return {
    take({ value, number }) {
      const belongs = threads ? (value.get("type") ?? value.get("parentUuid")) : isClaudeCodeLine(value);
      if (!belongs || findExchange(value)) return undefined;
      (threads ??= new Threads(store)).add(value, number);
      return [];
    },
    *finish() {
      for (const { lines, record } of threads?.finish() ?? [])
        yield { source: Json.from(lines), record, format: "claude-code" };
    },
  };
}

/** The lines of an agent's log, or the items of a list of its events. */
function logLines(format: LineLog): Gatherer {
  let first: JsonRecord | undefined;
  let lines: Json[] = [];
  const finish = (): Gathered[] => {
    const done = first ? [{ source: Json.from(lines), record: first.number, format: format.name }] : [];
    [first, lines] = [undefined, []];
    return done;
  };
  return {
    take(record) {
      const { value, list } = record;
      const goesOn = first !== undefined && list === first.list;
      const isTrace = (): boolean => traceFormats.some((known) => known.recognises(value, {}));
      if (!format.isLine(value) && (!goesOn || isTrace())) return undefined;
      const done = goesOn && !format.startsOver(value, lines) ? [] : finish();
      first ??= record;
      lines.push(value);
      return done;
    },
    finish,
  };
}

/** The items of a list of messages, or a file with one message to a line. */
function bareMessages(): Gatherer {
  let held: JsonRecord[] = [];
  const finish = (): Gathered[] => {
    const messages = held;
    held = [];
    return messages[0]
      ? [{ source: Json.from(messages.map(({ value }) => value)), record: messages[0].number }]
      : [];
  };
  return {
    take(record) {
      const { value, list } = record;
      const first = held[0];
      const inSameList = first !== undefined && list === first.list;
      // Leaving a damaged message out of its list would show a conversation that never took place.
      if (!(inSameList && list !== undefined) && (!isEntry(value) || findExchange(value))) return undefined;
      const startsOver =
        list === undefined && value.get("role")?.string === "system" && first?.value.sameBytes(value);
      const done = inSameList && !startsOver ? [] : finish();
      held.push(record);
      return done;
    },
    finish,
  };
}
