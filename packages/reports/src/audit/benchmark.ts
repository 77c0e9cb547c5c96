import { InputError, type Json, parseTrace, promptOf, valueAt } from "@tracemend/core";
import { commonShingles, groupsOf, NEAR, shingle, TEMPLATE_SHARE } from "@tracemend/exporter";
import { conversationOf, promptOfRow } from "./conversation.js";
import { named } from "./duplicates.js";
import type { AuditedTrace } from "./entries.js";
import type { Finding } from "./finding.js";
import type { AuditListener } from "./inventory.js";

/** One task of a benchmark. */
export interface BenchmarkItem {
  /** What findings call it, such as its file and line. */
  name: string;
  text: string;
}

const TEXT_KEYS =
  "problem_statement prompt question instruction problem task_description task query intent goal input text";
/** A task with this many word pairs matches even inside a longer prompt. A shorter one might do so by chance. */
const TELLING_ITEM = 12;
/**
 * A word pair in more tasks than this is ignored: it identifies none, and would have every prompt compared with every
 * task.
 */
const MAX_ITEMS = 100;

/** The task in a benchmark's record: a string, a trace, a training row, or the text under a usual key. */
export function benchmarkText(record: Json, key?: string): string {
  if (record.type === "string") return record.string!;
  if (key === undefined) {
    try {
      return promptOf(parseTrace(record));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    if (conversationOf(record)) return promptOfRow(record);
  }
  const keys = key === undefined ? TEXT_KEYS.split(" ") : [key];
  const spelt = (name: string): string => record.keys().find((own) => own.toLowerCase() === name) ?? name;
  const text = keys.map((name) => valueAt(record, spelt(name))?.string).find(Boolean);
  if (text) return text;
  throw new InputError({
    cause: `the record has no text under ${keys.join(", ")}. Its keys are: ${record.keys().join(", ") || "none"}.`,
    remedy: "Name the key of its task with --against-key.",
  });
}

/** Finds prompts that repeat a benchmark's task, or hold one inside a template. */
export class BenchmarkCheck implements AuditListener {
  private readonly items: { name: string; wording: number; shingles: Int32Array; size: number }[];
  private readonly byWording = new Map<number, number>();
  private readonly holders = new Map<number, number[]>();
  private readonly matches: { item: number; exact: boolean; entry: AuditedTrace }[] = [];

  constructor(benchmark: readonly BenchmarkItem[]) {
    const all = benchmark.map(({ name, text }) => {
      const { shingles, wording } = shingle(text);
      return { name, wording, shingles: shingles.slice(), size: 0 };
    });
    this.items = groupsOf(all, ({ wording }) => wording)
      .map(([first]) => first!)
      .sort((a, b) => a.wording - b.wording);
    const template = commonShingles(this.items.length, (item) => this.items[item]!.shingles, TEMPLATE_SHARE);
    this.items.forEach(({ wording, shingles }, item) => {
      this.byWording.set(wording, item);
      for (const value of shingles) {
        if (!this.holders.has(value)) this.holders.set(value, []);
        this.holders.get(value)!.push(item);
      }
    });
    for (const [value, items] of this.holders) {
      if (items.length > MAX_ITEMS || template.has(value)) items.length = 0;
      for (const item of items) this.items[item]!.size++;
    }
  }

  prompt(text: string, entry: AuditedTrace): void {
    const { shingles, wording } = shingle(text);
    const same = this.byWording.get(wording);
    if (same !== undefined) return void this.matches.push({ item: same, exact: true, entry });
    const shared = new Map<number, number>();
    let own = 0;
    for (const value of shingles) {
      const items = this.holders.get(value);
      if (items?.length !== 0) own++;
      for (const item of items ?? []) shared.set(item, (shared.get(item) ?? 0) + 1);
    }
    let best = { item: -1, score: 0 };
    for (const [item, count] of shared) {
      const { size } = this.items[item]!;
      const score = count / (size >= TELLING_ITEM ? size : size + own - count);
      if (score > best.score) best = { item, score };
    }
    if (best.score >= NEAR) this.matches.push({ item: best.item, exact: false, entry });
  }

  findings(): Finding[] {
    const matches = this.matches.filter(({ entry }) => entry.trains);
    return groupsOf(matches, ({ item, exact }) => `${item} ${exact}`).map((group) => {
      const { item, exact } = group[0]!;
      return {
        check: "benchmark",
        kind: exact ? "exact" : "near",
        cause: `The prompt ${exact ? "is" : "holds most of"} the task at ${this.items[item]!.name}.`,
        remedy: "Take these traces out of the input, or do not report a score on this benchmark.",
        ...named(group.map(({ entry }) => entry)),
      };
    });
  }
}
