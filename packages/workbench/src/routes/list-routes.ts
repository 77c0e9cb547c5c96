import {
  FACT_TYPES,
  type FactKey,
  type Filter,
  FilterError,
  hidesOutcome,
  parseFilter,
  readAs,
  type Trace,
} from "@tracemend/core";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { commonValues, groupsOf } from "../list/groups.js";
import type { TraceTable } from "../list/trace-table.js";
import {
  type BadFilter,
  type GroupsPage,
  hiddenFacts,
  type ListPage,
  type PassingRun,
  type Position,
  type TraceSource,
} from "../protocol.js";
import { annotatorName, type Site, traceAt } from "../site.js";

const factKey = z.enum(Object.keys(FACT_TYPES) as FactKey[]);
const who = z.object({ annotator: annotatorName });
const view = who.extend({
  filter: z.string().default(""),
  sort: factKey.optional(),
  descending: z.boolean().optional(),
});
const listRequest = view.extend({
  offset: z.int().nonnegative().default(0),
  limit: z.int().min(0).max(1000).default(100),
});
const groupsRequest = listRequest.extend({
  by: factKey,
  order: z.enum(["count", "pass_rate", "value"]).optional(),
});
const positionRequest = view.extend({ key: z.string() });
const valuesRequest = who.extend({ key: factKey, containing: z.string().default("") });

/** The routes by which the page finds and opens traces. */
export function listRoutes(site: Site): Hono {
  const { traces, options } = site;
  const hidden = hiddenFacts(options);

  /** Which traces match a hidden fact, or how they sort by it, would tell as much as its column. */
  function refuseHidden(keys: readonly (FactKey | undefined)[]): void {
    const key = hidden.find((one) => keys.includes(one));
    if (!key) return;
    const message = `This project hides ${key} (hide_outcome or ask_outcome), so the list cannot use it.`;
    throw new HTTPException(400, { message });
  }

  async function inView<Answer>(
    { annotator, filter: text, sort, by }: z.infer<typeof view> & { by?: FactKey },
    answer: (table: TraceTable, filter: Filter) => Omit<Answer, "indexing">,
  ): Promise<Answer | BadFilter> {
    let filter: Filter;
    try {
      filter = parseFilter(text);
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      return { filterError: { message: error.message, position: error.position } };
    }
    refuseHidden([sort, by, ...keysIn(filter)]);
    filter = traces.narrowed(filter);
    // Taken first, so that an answer which says `done` lacks nothing.
    const { indexing } = traces;
    return traces.withTable(annotator, (table) => ({ ...answer(table, filter), indexing }) as Answer);
  }

  const sourceOf = (trace: Trace): TraceSource => ({
    source: trace.source.toString(),
    readAs: readAs(trace),
    tools: site.tools?.toString(),
  });

  return new Hono()
    .post("/list", async (context) => {
      const { offset, limit, ...request } = listRequest.parse(await context.req.json());
      const page = await inView<ListPage>(request, (table, filter) => {
        const numbers = table.ordered(table.select(filter), request);
        return {
          rows: Array.from(numbers.subarray(offset, offset + limit), (trace) => table.row(trace)),
          total: numbers.length,
          counts: table.work.counts(table.select(traces.narrowed())),
          keys: table.keys().filter((key) => !hidden.includes(key)),
        };
      });
      return context.json(page);
    })
    .post("/groups", async (context) => {
      const request = groupsRequest.parse(await context.req.json());
      if (request.order === "pass_rate") refuseHidden(["outcome"]);
      return context.json(
        await inView<GroupsPage>(request, (table, filter) => groupsOf(table, filter, request)),
      );
    })
    .post("/position", async (context) => {
      const request = positionRequest.parse(await context.req.json());
      return context.json(
        await inView<Position>(request, (table, filter) => positionIn(table, filter, request)),
      );
    })
    .post("/values", async (context) => {
      const { annotator, key, containing } = valuesRequest.parse(await context.req.json());
      refuseHidden([key]);
      const values = await traces.withTable(annotator, (table) =>
        commonValues(table, table.select(traces.narrowed()), key, containing),
      );
      return context.json(values);
    })
    .get("/trace", (context) => context.json(sourceOf(traceAt(site, context.req.query("key") ?? ""))))
    .get("/passing", (context) => {
      const runs = hidesOutcome(options) ? [] : traces.passing(context.req.query("key") ?? "");
      return context.json(
        runs.map(({ key, trace }): PassingRun => ({ key, id: trace.id, ...sourceOf(trace) })),
      );
    });
}

function keysIn(filter: Filter): FactKey[] {
  if (filter.kind === "condition") return [filter.key];
  if (filter.kind === "not") return keysIn(filter.filter);
  return filter.kind === "words" ? [] : filter.filters.flatMap(keysIn);
}

function positionIn(
  table: TraceTable,
  filter: Filter,
  request: z.infer<typeof positionRequest>,
): Omit<Position, "indexing"> {
  const selected = table.select(filter);
  const trace = table.index.numberOf(request.key);
  if (trace === undefined) return { total: table.ordered(selected, {}).length };
  const isInView = selected[trace] === 1;
  // A trace that has left the view, as one does when it is submitted under `status=todo`, is put back to find its place.
  const numbers = table.ordered(selected.with(trace, 1), request);
  const at = numbers.indexOf(trace);
  const [previous, next] = [numbers[at - 1], numbers[at + 1]].map((other) =>
    other === undefined ? undefined : table.row(other),
  );
  return {
    row: table.row(trace),
    index: isInView ? at : undefined,
    total: numbers.length - (isInView ? 0 : 1),
    previous,
    next,
  };
}
