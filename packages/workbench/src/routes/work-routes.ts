import { checkCorrection, InputError, type Json, questionsOf, STEP_AXES, type Trace } from "@tracemend/core";
import { STALE_MODES } from "@tracemend/exporter";
import { valueSchema } from "@tracemend/files";
import { FORMAT_NAMES } from "@tracemend/rows";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { draftSchema } from "../draft-store.js";
import { moveWork } from "../move-work.js";
import type { StoredWork, StoreSummary } from "../protocol.js";
import type { Runs } from "../runs.js";
import { annotatorName, type Site, stillReading, traceAt } from "../site.js";

const which = z.object({ annotator: annotatorName, key: z.string() });
const withdrawRequest = which.extend({ revision: z.int().nonnegative() });
const saveRequest = withdrawRequest.extend({ value: valueSchema });
const draftRequest = which.extend({ drafts: z.array(draftSchema) });
const moveRequest = z.object({ from: annotatorName, to: annotatorName, submissions: z.boolean() });
const exportRequest = z.object({
  format: z.enum(FORMAT_NAMES),
  stale: z.enum(STALE_MODES),
  stepAxis: z.enum(STEP_AXES).optional(),
});

/** The routes by which a person's work is drafted, run, submitted, taken back and exported. */
export function workRoutes(site: Site, runs: Runs): Hono {
  const { options, tools, store, drafts, traces } = site;
  const { intent = "repair" } = options;
  return new Hono()
    .get("/store", async (context) => {
      const names = new Set<string>();
      let ofOtherTraces = 0;
      const { keys, states } = await store.entriesSoFar();
      states.forEach(({ annotator, submitted }, entry) => {
        if (!submitted) return;
        names.add(annotator);
        if (!traces.has(keys[entry]!)) ofOtherTraces++;
      });
      for (const { annotator } of await drafts.slots()) names.add(annotator);
      const summary: StoreSummary = {
        names: [...names],
        ofOtherTraces: traces.indexing.done ? ofOtherTraces : 0,
      };
      return context.json(summary);
    })
    .get("/work", async (context) => {
      const slot = { ...which.parse(context.req.query()), intent };
      // Drafts first: one that is submitted in between is then in the answer as a draft, a save or both.
      const work: StoredWork = { drafts: await drafts.read(slot), saved: (await store.current())(slot) };
      return context.json(work);
    })
    .post("/drafts", async (context) => {
      const { drafts: added, ...slot } = draftRequest.parse(await context.req.json());
      await drafts.add({ ...slot, intent }, added);
      return context.json({});
    })
    .post("/run", async (context) =>
      context.body(await runs.answer(await context.req.json()), 200, { "content-type": "application/json" }),
    )
    .post("/continue", async (context) =>
      context.body(runs.continue(await context.req.json()), 200, { "content-type": "application/x-ndjson" }),
    )
    .post("/save", async (context) => {
      const { key, annotator, ...base } = saveRequest.parse(await context.req.json());
      const trace = traceAt(site, key);
      if ((base.value.intent ?? "repair") !== intent) {
        throw new HTTPException(400, {
          message: `The server now runs with the intent "${intent}". Reload the page.`,
        });
      }
      refuseInvalid(trace, base.value, tools);
      runs.refuseForeign(base.value.replay);
      const written = await store.save(trace, annotator, base);
      return context.json(written, written.conflict ? 409 : 200);
    })
    .post("/withdraw", async (context) => {
      const { revision, ...slot } = withdrawRequest.parse(await context.req.json());
      const written = await store.withdraw({ ...slot, intent }, revision, "withdrawn");
      return context.json(written, written.conflict ? 409 : 200);
    })
    .post("/move", async (context) => {
      if (!traces.indexing.done) throw stillReading();
      await moveWork({ store, drafts }, traces, { ...moveRequest.parse(await context.req.json()), intent });
      return context.json({});
    })
    .post("/export", async (context) => {
      const choice = exportRequest.parse(await context.req.json());
      // A store whose saves are all withdrawn is exported, so that they leave an earlier export too.
      if ((await store.entries()).keys.length === 0) {
        throw new HTTPException(400, { message: "Nothing is submitted yet. Submit a trace, then export." });
      }
      const stepAxis = choice.stepAxis ?? questionsOf(options).axes[0];
      return context.json(await site.runExport({ ...choice, stepAxis }));
    });
}

/** What is acknowledged must export. */
function refuseInvalid(trace: Trace, value: z.infer<typeof valueSchema>, tools?: Json): void {
  const checked = checkCorrection({ ...value, trace }, { tools });
  if (!checked.ok) throw new InputError(checked.problem);
}
