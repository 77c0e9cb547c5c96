import { hash } from "node:crypto";
import { contentId, InputError, type Json, type Trace } from "@tracemend/core";
import { DisjointSets } from "../similar/disjoint-sets.js";
import { NearDuplicates } from "../similar/near-duplicates.js";
import { promptOf, taskIdOf, valueAt } from "../task.js";

export interface Group {
  /** Positions of its annotations, in the order in which they were added. */
  members: number[];
  /** A hash of each id, prompt and value that it holds. */
  keys: string[];
}

/** A stable name for a key, which is also its place in a seeded shuffle. */
export const digest = (text: string): string => hash("sha256", text, "buffer").toString("hex", 0, 8);

/** Gathers annotations into the groups that no split may part. */
export class Grouping {
  private readonly prompts = new NearDuplicates();
  private size = 0;
  /** For each kind of key, the first annotation with each value, and the pairs that share one. */
  private readonly kinds = new Map<string, { firsts: Map<string, number>; links: number[] }>();
  private readonly firstWithPrompt: number[] = [];
  /** For each of `paths`, how many annotations lack it. */
  readonly lacking: Map<string, number>;

  constructor(private readonly paths: readonly string[]) {
    for (const kind of ["trace id", "task id", "prompt", ...paths.map((path) => `key ${path}`)])
      this.kinds.set(kind, { firsts: new Map(), links: [] });
    this.lacking = new Map(paths.map((path) => [path, 0]));
  }

  add(trace: Trace): void {
    const position = this.size++;
    const link = (kind: string, value: string | undefined): void => {
      if (value === undefined) return;
      const { firsts, links } = this.kinds.get(kind)!;
      const first = firsts.get(value);
      if (first === undefined) firsts.set(value, position);
      else links.push(first, position);
    };
    // Which of two traces with one id got the suffix depends on the order of an earlier input.
    link("trace id", trace.id.replace(/~[0-9a-f]{8}$/, ""));
    link("task id", taskIdOf(trace));
    const prompt = this.prompts.add(promptOf(trace));
    this.firstWithPrompt[prompt] ??= position;
    link("prompt", String(this.prompts.wordings[prompt]));
    for (const path of this.paths) {
      const values = valuesOf(valueAt(trace.source, path));
      if (values.length === 0) this.lacking.set(path, this.lacking.get(path)! + 1);
      for (const value of values) link(`key ${path}`, value);
    }
  }

  /** Throws an `InputError` if no record had one of these paths. */
  requirePaths(paths: readonly string[], example: readonly string[]): void {
    const missing = paths.find((path) => this.lacking.get(path) === this.size);
    if (missing === undefined) return;
    throw new InputError({
      cause: `no trace has a value under "${missing}" to group by. The first one's keys are: ${example.join(", ")}.`,
      remedy: "Write the path from the top of the trace's own record, as in metadata.family.",
    });
  }

  /** The groups, and how many times each kind of key made one group of two. */
  finish(): { groups: Group[]; joinedBy: Record<string, number> } {
    const sets = new DisjointSets(this.size);
    const joinedBy: Record<string, number> = {};
    const join = (kind: string, a: number, b: number): void => {
      if (sets.find(a) !== sets.find(b)) joinedBy[kind] = (joinedBy[kind] ?? 0) + 1;
      sets.join(a, b);
    };
    for (const [kind, { links }] of this.kinds) {
      for (let at = 0; at < links.length; at += 2) join(kind, links[at]!, links[at + 1]!);
    }
    const firsts = this.firstWithPrompt;
    this.prompts.clusters().forEach((root, prompt) => join("similar prompt", firsts[root]!, firsts[prompt]!));

    const groups = new Map<number, Group>();
    for (let position = 0; position < this.size; position++) {
      const root = sets.find(position);
      if (root === position) groups.set(root, { members: [position], keys: [] });
      else groups.get(root)!.members.push(position);
    }
    for (const [kind, { firsts }] of this.kinds) {
      for (const [value, first] of firsts)
        groups.get(sets.find(first))!.keys.push(digest(`${kind}\0${value}`));
    }
    this.kinds.clear();
    // An array that has grown keeps room for sixteen more items, which a million groups would feel.
    return {
      groups: Array.from(groups.values(), ({ members, keys }) => ({ members, keys: keys.slice() })),
      joinedBy,
    };
  }
}

/** Each item of a list is a value of its own: two traces that touch one source object belong together. */
function valuesOf(value: Json | undefined): string[] {
  const values = value?.type === "array" ? value.items() : value ? [value] : [];
  return values.flatMap((item) => (item.present && (item.id ?? contentId(item))) || []);
}
