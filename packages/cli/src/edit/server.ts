import { resolve } from "node:path";
import {
  applyEdits,
  checkCorrection,
  contentId,
  type EditOptions,
  InputError,
  Json,
  revise,
  type Trace,
} from "@tracemend/core";
import { type DatasetOptions, rowFormats, STALE_MODES } from "@tracemend/exporter";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import * as z from "zod";
import { type Exported, type ListedTrace, type OpenedTrace, type Project, summaryOf } from "./protocol.js";
import { readAs, traceKey, valueSchema } from "./saves.js";
import type { Store } from "./store.js";

export interface Site {
  title: string;
  annotator: string;
  options: EditOptions;
  traces: readonly Trace[];
  /** For traces that list none. */
  tools: Json | undefined;
  store: Store;
  /** The bundle of page/page.tsx. */
  script: string;
  runExport: (choice: Pick<DatasetOptions, "format" | "stale">) => Promise<Exported>;
}

const MAX_SAVE_MEGABYTES = 64;
const SHELL =
  '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
  '<title>tracemend</title><script type="module" src="/page.js"></script><body></body></html>';

const who = z.object({ annotator: z.string().trim().min(1).max(100) });
const which = who.extend({ key: z.string() });
const saveRequest = which.extend({ revision: z.int().nonnegative(), value: valueSchema });
const exportRequest = z.object({ format: z.string(), stale: z.enum(STALE_MODES) });

/**
 * Any web page can make a browser call a loopback port. A name that was pointed at it shows in Host, and a
 * call from another site in Origin. The port is free, so that an SSH tunnel works.
 */
const ownPageOnly: MiddlewareHandler = async ({ req }, next) => {
  const [host = "", origin] = [req.header("host"), req.header("origin")];
  const originFits = origin === undefined ? req.method === "GET" : origin === `http://${host}`;
  if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(host) || !originFits) {
    throw new HTTPException(403, { message: "This server answers only its own page, on localhost." });
  }
  await next();
};

export function editServer(site: Site): Hono {
  const { title, annotator, options, tools, store } = site;
  const { intent = "repair" } = options;
  const traces = new Map(site.traces.map((trace) => [traceKey(trace), trace]));
  const traceAt = (key: string): Trace => {
    const trace = traces.get(key);
    if (trace) return trace;
    throw new HTTPException(404, {
      message: "The server no longer has this trace. Was it started on another file?",
    });
  };
  const [none, self] = [["'none'"], ["'self'"]];
  const policy = {
    defaultSrc: none,
    scriptSrc: self,
    connectSrc: self,
    baseUri: none,
    formAction: none,
    frameAncestors: none,
  };

  return new Hono()
    .use(
      secureHeaders({
        contentSecurityPolicy: policy,
        referrerPolicy: "same-origin",
        strictTransportSecurity: false,
      }),
    )
    .use(ownPageOnly)
    .use(async (context, next) => {
      context.header("cache-control", "no-store");
      await next();
    })
    .use(
      bodyLimit({
        maxSize: MAX_SAVE_MEGABYTES << 20,
        onError: (context) =>
          context.text(`One save may hold at most ${MAX_SAVE_MEGABYTES} MB of edits.`, 413),
      }),
    )
    .get("/", (context) => context.html(SHELL))
    .get("/page.js", (context) =>
      context.body(site.script, 200, { "content-type": "text/javascript; charset=utf-8" }),
    )
    .get("/api/project", (context) => {
      const formats = rowFormats.map(({ name }) => name);
      const storeId = contentId(Json.from([resolve(store.path), intent]));
      return context.json({ title, annotator, options, formats, storeId } satisfies Project);
    })
    .get("/api/traces", async (context) => {
      const { annotator } = who.parse(context.req.query());
      const savedOf = await store.current();
      const list = Array.from(traces, ([key, { id, task }]): ListedTrace => {
        const { revision, value } = savedOf(key, annotator, intent);
        return {
          key,
          id,
          task: task.text.slice(0, 160),
          ...(revision > 0 && summaryOf(value)),
        };
      });
      return context.json(list);
    })
    .get("/api/search", (context) => {
      const words = (context.req.query("words") ?? "").toLowerCase().split(/\s+/);
      return context.json([...traces].filter(([, trace]) => holdsAll(trace, words)).map(([key]) => key));
    })
    .get("/api/trace", async (context) => {
      const { key, annotator } = which.parse(context.req.query());
      const trace = traceAt(key);
      const saved = (await store.current())(key, annotator, intent);
      const opened: OpenedTrace = {
        ...saved,
        source: trace.source.toString(),
        readAs: readAs(trace),
        tools: tools?.toString(),
      };
      return context.json(opened);
    })
    .post("/api/save", async (context) => {
      const { key, annotator, ...base } = saveRequest.parse(await context.req.json());
      const trace = traceAt(key);
      if ((base.value.intent ?? "repair") !== intent) {
        throw new HTTPException(400, {
          message: `The server now runs with the intent "${intent}". Reload the page.`,
        });
      }
      refuseInvalid(trace, base.value, tools);
      const { conflict, saved } = await store.save(trace, annotator, base);
      return context.json(saved, conflict ? 409 : 200);
    })
    .post("/api/export", async (context) =>
      context.json(await site.runExport(exportRequest.parse(await context.req.json()))),
    )
    .onError((error, context) => {
      if (error instanceof HTTPException) return error.getResponse();
      if (error instanceof z.ZodError) return context.text(z.prettifyError(error), 400);
      return context.text(
        error.message,
        error instanceof InputError || error instanceof SyntaxError ? 400 : 500,
      );
    });
}

/** The system prompt is left out, since every trace of a file tends to share it. */
function holdsAll({ id, task, steps, finalAnswer }: Trace, words: readonly string[]): boolean {
  const fields = [task, ...steps.flatMap((step) => step.fields), ...(finalAnswer ? [finalAnswer] : [])];
  const text = [id, ...fields.map((field) => field.text)].join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** What is acknowledged must export. */
function refuseInvalid(trace: Trace, value: z.infer<typeof valueSchema>, tools?: Json): void {
  const { edits, confirmed } = value;
  const [revised, rebuilt] = [revise(trace, edits, confirmed), applyEdits(trace, edits)];
  if (!revised.ok) throw new InputError(revised.problem);
  const problem = rebuilt.ok ? checkCorrection(revised.revision, value, tools).problem : rebuilt.problem;
  if (problem) throw new InputError(problem);
}
