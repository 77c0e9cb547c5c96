import { LEFT_OUT } from "@tracemend/core";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import type { KnownProposal } from "../proposals/known-proposals.js";
import { Queues } from "../proposals/queues.js";
import { Verdicts } from "../proposals/verdicts.js";
import { annotatorName, type Site, traceAt } from "../site.js";

const count = z.int().nonnegative();
const who = z.object({ annotator: annotatorName });
const queueRequest = who.extend({
  queue: z.string(),
  at: z.string().optional(),
  offset: count.optional(),
  limit: count.max(1000).optional(),
});
const proposalRequest = z.object({ id: z.string() });
const rejectRequest = who.extend({ id: z.string(), rejected: z.boolean() });
const takeBackRequest = who.extend({ key: z.string(), revision: count });
const modelRequest = z.object({ key: z.string(), note: z.string().max(2000).optional() });

/** The routes of queue-protocol.ts. Accepting has none of its own: it is a save whose value has an `origin`. */
export function proposalRoutes(site: Site): Hono {
  const { proposals, store, model, tools } = site;
  const queues = new Queues(site);
  const verdicts = new Verdicts(site.environment, (key) => traceAt(site, key));
  const proposalAt = (id: string): KnownProposal => {
    const proposal = proposals.get(id);
    if (proposal) return proposal;
    throw new HTTPException(404, { message: "The server no longer has this proposal. Reload the page." });
  };

  return new Hono()
    .post("/queue", async (context) => {
      const request = queueRequest.parse(await context.req.json());
      const page = await queues.page(request);
      // The next one runs while the person reads this one. A request for the count alone runs nothing.
      const { entry, next } = page.current ?? {};
      if (entry && next && request.limit !== 0)
        void verdicts.of(proposalAt(entry.id)).then(() => verdicts.of(proposalAt(next)));
      return context.json(page);
    })
    .post("/proposal", async (context) => {
      const { id } = proposalRequest.parse(await context.req.json());
      return context.json(await verdicts.of(proposalAt(id)));
    })
    .post("/reject", async (context) => {
      const { id, annotator, rejected } = rejectRequest.parse(await context.req.json());
      await store.reject({ key: proposalAt(id).entry.key, annotator }, { proposal: id, rejected });
      return context.json({});
    })
    .post("/take-back", async (context) => {
      const { revision, ...slot } = takeBackRequest.parse(await context.req.json());
      const written = await store.withdraw(slot, revision, LEFT_OUT.acceptance_taken_back);
      return context.json(written, written.conflict ? 409 : 200);
    })
    .post("/ask-model", async (context) => {
      const { key, note } = modelRequest.parse(await context.req.json());
      if (!model)
        throw new HTTPException(400, { message: "The server now runs without --model. Start it with one." });
      const answer = await model.propose(traceAt(site, key), { note, tools, signal: context.req.raw.signal });
      if (!answer.ok) throw new HTTPException(400, { message: `No proposal: ${answer.message}` });
      const { id } = answer.proposal;
      if ((await store.decidedProposals()).has(id)) {
        const message = "The model proposed a fix that was already accepted or rejected. Try another note.";
        throw new HTTPException(400, { message });
      }
      proposals.add(answer.proposal);
      return context.json({ id });
    });
}
