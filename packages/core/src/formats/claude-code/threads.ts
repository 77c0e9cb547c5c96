import { Column } from "../../compact/column.js";
import { Lists } from "../../compact/lists.js";
import { Numbering } from "../../compact/numbering.js";
import { textKey } from "../../json/content-id.js";
import type { Json } from "../../json/json.js";
import { type JsonStore, memoryStore } from "../../json/store.js";

const NOTE = /^(summary|file-history-snapshot)$/;

export function isClaudeCodeLine(line: Json): boolean {
  const type = line.get("type")?.string;
  if (type === undefined) return false;
  return line.get("sessionId") !== undefined ? !line.get("traceId") : NOTE.test(type);
}

/** Claude Code logs its own errors under the model's role. */
export function isOwnNotice(line: Json): boolean {
  return (
    line.get("isApiErrorMessage")?.isTrue === true || line.dig("message", "model")?.string === "<synthetic>"
  );
}

/** Whether a line is the user's or the model's. */
export function isTurn(line: Json): boolean {
  const type = line.get("type")?.string;
  return (type === "user" || type === "assistant") && !isOwnNotice(line);
}

/** Whether a line holds a message of the conversation. */
export function holdsMessage(line: Json): boolean {
  return isTurn(line) && line.get("message")?.type === "object";
}

interface Line {
  node: Json;
  parent: Line | undefined;
}

const NONE = -1;

/**
 * Sorts the lines of a log into its conversations. A line with no parent starts one, as a subagent and a compaction
 * do. The lines wait in a store, and only a few numbers for each stay in memory.
 */
export class Threads {
  // For each line: its number in the store and in the file.
  private readonly stored = new Column();
  private readonly records = new Column();
  // For each line that is placed: its parent, its thread, and whether it is a subagent's. A note has none of them.
  private readonly parents = new Column();
  private readonly threadOf = new Column();
  private readonly inSidechain = new Column();
  private readonly threads = new Lists();
  private readonly byUuid = new LatestLines();
  /** A lane is a session, or one of its subagents. */
  private readonly byLane = new LatestLines();
  /** Lines that are no part of the chain. They go with the next line that is, or else with the last. */
  private notes: number[] = [];
  private lastThread = NONE;
  /** Whether any line names a parent. In a log where none does, each line follows the one before it in its lane. */
  private isLinked = false;

  constructor(private readonly store: JsonStore) {}

  add(node: Json, record: number): void {
    this.isLinked ||= node.get("parentUuid")?.present !== undefined;
    if (this.isLinked) this.placeWaiting();
    this.stored.push(this.store.add(node));
    this.records.push(record);
    if (this.isLinked) this.place(node);
  }

  /**
   * Each conversation, with the record in which it starts. What the user took back by rewinding is left out, since the
   * model saw none of it afterwards.
   */
  *finish(): Generator<{ lines: Json[]; record: number }> {
    this.placeWaiting();
    if (this.lastThread !== NONE) this.placeNotes(this.lastThread);
    for (let thread = 0; thread < this.threads.size; thread++) {
      const numbers = this.threads.at(thread);
      const all = new Map<number, Line>();
      for (const line of numbers)
        all.set(line, { node: this.nodeAt(line), parent: all.get(this.parents.at(line)) });
      const lines = withoutRewound([...all.values()]);
      if (lines.some(isTurn)) yield { lines, record: this.records.at(numbers[0]!) };
    }
  }

  private nodeAt(line: number): Json {
    return this.store.at(this.stored.at(line));
  }

  private placeWaiting(): void {
    while (this.parents.length < this.stored.length) this.place(this.nodeAt(this.parents.length));
  }

  private place(node: Json): void {
    const line = this.parents.push(NONE);
    this.threadOf.push(NONE);
    this.inSidechain.push(Number(node.get("isSidechain")?.isTrue === true));
    const uuid = node.get("uuid")?.string;
    if (uuid === undefined && !holdsMessage(node)) return void this.notes.push(line);
    const lane = ["sessionId", "isSidechain", "agentId"].map((key) => node.get(key)?.toString()).join();
    const parent = this.parentOf(node, line, lane);
    this.lastThread = parent === NONE ? this.threads.size : this.threadOf.at(parent);
    this.parents.set(line, parent);
    this.threadOf.set(line, this.lastThread);
    this.placeNotes(this.lastThread);
    this.threads.push(this.lastThread, line);
    if (uuid !== undefined) this.byUuid.set(uuid, line);
    this.byLane.set(lane, line);
  }

  private parentOf(node: Json, line: number, lane: string): number {
    const named = node.get("parentUuid")?.string;
    if (named === undefined && this.isLinked) return NONE;
    const parent = (named === undefined ? undefined : this.byUuid.get(named)) ?? this.byLane.get(lane);
    if (parent === undefined) return NONE;
    const startsSubagent = this.inSidechain.at(line) === 1 && this.inSidechain.at(parent) === 0;
    return startsSubagent ? NONE : parent;
  }

  private placeNotes(thread: number): void {
    for (const line of this.notes) this.threads.push(thread, line);
    this.notes = [];
  }
}

/** The latest line under each name. It keeps a hash of the name, as a log may have millions. */
class LatestLines {
  private readonly names = new Numbering();
  private readonly lines = new Column();

  get(name: string): number | undefined {
    const number = this.names.find(textKey(name));
    return number === undefined ? undefined : this.lines.at(number);
  }

  set(name: string, line: number): void {
    const number = this.names.add(textKey(name));
    if (number === this.lines.length) this.lines.push(line);
    else this.lines.set(number, line);
  }
}

/** The conversations among lines that are in memory. */
export function threadsOf(nodes: readonly Json[]): Json[][] {
  const threads = new Threads(memoryStore());
  nodes.forEach((node, at) => threads.add(node, at));
  return Array.from(threads.finish(), ({ lines }) => lines);
}

function withoutRewound(thread: readonly Line[]): Json[] {
  const kept = new Set<Line>();
  for (let line = thread.findLast(({ node }) => holdsMessage(node)); line; line = line.parent) kept.add(line);
  const responseOf = ({ node }: Line): string | undefined => node.dig("message", "id")?.string;
  const responses = new Set([...kept].map(responseOf));
  // Parallel calls and their results branch off the chain of parents, as rewound lines do. But they belong to a
  // response on the chain, so they stay, as does whatever followed them while a slow call ran.
  const besideChain = new Set<Line | undefined>();
  for (const line of thread) {
    const { node, parent } = line;
    if (kept.has(line) || (parent && !kept.has(parent))) continue;
    const block = node.dig("message", "content", 0);
    const isResult = block?.get("type")?.string === "tool_result" || block?.get("tool_use_id") !== undefined;
    if (isResult || besideChain.has(parent) || (responseOf(line) && responses.has(responseOf(line))))
      besideChain.add(line);
    if (besideChain.has(line) || !holdsMessage(node)) kept.add(line);
  }
  return thread.filter((line) => kept.has(line)).map(({ node }) => node);
}
