import { type Json, parseFilter } from "@tracemend/core";
import { fixesIn, proposeLike } from "@tracemend/suggest";
import type { DraftStore } from "../draft-store.js";
import { isWithdrawn } from "../protocol.js";
import { ALL_PROPOSALS, type QueueEntry, type QueuePage, type QueueRequest } from "../queue-protocol.js";
import type { Store } from "../store.js";
import type { TraceList } from "../trace-list.js";
import type { KnownProposals } from "./known-proposals.js";
import { LikeSearch } from "./like-search.js";

export interface QueueSources {
  proposals: KnownProposals;
  traces: TraceList;
  /** For traces that list none. */
  tools: Json | undefined;
  store: Store;
  drafts: DraftStore;
}

/** With fewer proposals than this left, a search that is not done goes on. */
const FEW = 20;
const REMEMBERED_SEARCHES = 20;

/** Works out which proposals wait in a queue. All that is decided comes from the store, so a restart changes nothing. */
export class Queues {
  /** By submission, in the order of their last use. */
  private readonly searches = new Map<string, LikeSearch>();

  constructor(private readonly sources: QueueSources) {}

  async page({ annotator, queue, at, offset = 0, limit = 100 }: QueueRequest): Promise<QueuePage> {
    const { all, isWaiting, isPartial } = await this.contents(queue, annotator);
    const waiting = all.filter(isWaiting);
    const page = { entries: waiting.slice(offset, offset + limit), total: waiting.length, isPartial };
    const from = Math.max(
      all.findIndex(({ id }) => id === at),
      0,
    );
    // After the last proposal come those that were skipped.
    const entry = all.slice(from).find(isWaiting) ?? waiting[0];
    if (!entry) return page;
    const index = waiting.indexOf(entry);
    return {
      ...page,
      current: { entry, index, previous: waiting[index - 1]?.id, next: waiting[index + 1]?.id },
    };
  }

  private async contents(
    queue: string,
    annotator: string,
  ): Promise<{ all: QueueEntry[]; isWaiting: (entry: QueueEntry) => boolean; isPartial: boolean }> {
    const { proposals, traces, store } = this.sources;
    const isReading = !traces.indexing.done;
    const [, kind, key = ""] = /^(trace|like):(.*)$/s.exec(queue) ?? [];
    if (kind !== "like") {
      const all = proposals.entries().filter((entry) => queue === ALL_PROPOSALS || entry.key === key);
      // The page asks for every trace that it opens, and most have none.
      if (all.length === 0) return { all, isWaiting: () => false, isPartial: isReading };
      const decided = await store.decidedProposals();
      const served = await traces.withTable(annotator, (table) => {
        const selected = table.select(traces.narrowed());
        return new Set(all.filter(({ key }) => selected[table.index.numberOf(key) ?? -1]));
      });
      return { all, isWaiting: (entry) => served.has(entry) && !decided.has(entry.id), isPartial: isReading };
    }
    const search = await this.searchFor(key, annotator);
    if (!search) return { all: [], isWaiting: () => false, isPartial: isReading };
    const decided = await store.decidedProposals();
    const hasOwnWork = await this.ownWork(annotator);
    const isWaiting = (entry: QueueEntry): boolean => !decided.has(entry.id) && !hasOwnWork(entry);
    if (!search.isDone && search.found.filter(isWaiting).length < FEW) await search.searchOn();
    return { all: search.found, isWaiting, isPartial: isReading || !search.isDone };
  }

  /** Tells whether the annotator has text on a proposal's trace that did not start from that proposal. */
  private async ownWork(annotator: string): Promise<(entry: QueueEntry) => boolean> {
    const { store, drafts } = this.sources;
    const savedAt = await store.current();
    const drafted = new Map(
      (await drafts.all())
        .filter((file) => file.annotator === annotator && file.intent !== "corrupt")
        .map((file) => [file.key, file.drafts.map(({ value }) => value)]),
    );
    return ({ id, key }) => {
      const saved = savedAt({ key, annotator });
      const values = [
        ...(drafted.get(key) ?? []),
        ...(saved.submitted || isWithdrawn(saved) ? [saved.value] : []),
      ];
      return values.some((value) => value?.origin?.prediction !== id);
    };
  }

  /** Undefined unless the annotator's submission of this trace has a fix that could apply elsewhere. */
  private async searchFor(key: string, annotator: string): Promise<LikeSearch | undefined> {
    const { proposals, traces, tools, store } = this.sources;
    const { submitted, revision, value } = (await store.current())({ key, annotator });
    const trace = submitted && traces.get(key);
    const fixes = trace ? fixesIn({ trace, ...value }, { tools }) : [];
    if (fixes.length === 0) return undefined;

    // A search knows only the traces that were read when it began.
    const name = JSON.stringify([key, annotator, revision, traces.indexing.done]);
    const filter = parseFilter([...new Set(fixes.map((fix) => `(${fix.filter})`))].join(" or "));
    const search =
      this.searches.get(name) ??
      new LikeSearch(
        traces.matching(filter, annotator),
        (candidate) => proposeLike(candidate, fixes, { tools }),
        (proposal) => proposals.remember(proposal),
      );
    this.searches.delete(name);
    this.searches.set(name, search);
    if (this.searches.size > REMEMBERED_SEARCHES) this.searches.delete(this.searches.keys().next().value!);
    return search;
  }
}
