import {
  Column,
  contentId,
  InputError,
  type Json,
  Numbering,
  promptOf,
  taskIdOf,
  type Trace,
  valueAt,
  withoutSuffix,
} from "@tracemend/core";
import { tally } from "../../compact/counts.js";
import { digest } from "../../compact/keys.js";
import { DisjointSets } from "../../duplicates/disjoint-sets.js";
import { NearDuplicates } from "../../duplicates/near-duplicates.js";

/** Groups are numbered from 0, in the order of their first annotations. */
export interface Groups {
  count: number;
  /** The group of each annotation, in the order in which they were added. */
  ofAnnotation: Int32Array;
  /** A hash of each id, prompt and value. */
  keys: Numbering;
  ofKey: Int32Array;
  /** For each kind of key, how many times it joined two groups. */
  joinedBy: Record<string, number>;
}

/** Gathers annotations into the groups that no split may part. */
export class Grouping {
  private readonly prompts = new NearDuplicates();
  private size = 0;
  private readonly keys = new Numbering();
  private readonly firstWithKey = new Column();
  private readonly firstWithPrompt = new Column();
  /** For each kind of key, the pairs of annotations that share one. */
  private readonly links = new Map<string, Column>();
  /** For each of `paths`, how many annotations lack it. */
  readonly lacking: Map<string, number>;

  constructor(private readonly paths: readonly string[]) {
    for (const kind of ["trace id", "task id", "prompt", ...paths.map((path) => `key ${path}`)])
      this.links.set(kind, new Column());
    this.lacking = new Map(paths.map((path) => [path, 0]));
  }

  add(trace: Trace): void {
    const position = this.size++;
    const link = (kind: string, value: string | undefined): void => {
      if (value === undefined) return;
      const key = this.keys.add(digest(`${kind}\0${value}`));
      if (key === this.firstWithKey.length) return void this.firstWithKey.push(position);
      this.links.get(kind)!.push(this.firstWithKey.at(key));
      this.links.get(kind)!.push(position);
    };
    // Which of two traces with one id got the suffix depends on the order of an earlier input.
    link("trace id", withoutSuffix(trace.id));
    link("task id", taskIdOf(trace));
    const prompt = this.prompts.add(promptOf(trace));
    if (prompt === this.firstWithPrompt.length) this.firstWithPrompt.push(position);
    link("prompt", String(this.prompts.wordingOf(prompt)));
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

  finish(): Groups {
    const sets = new DisjointSets(this.size);
    const joinedBy: Record<string, number> = {};
    const join = (kind: string, a: number, b: number): void => {
      if (sets.find(a) !== sets.find(b)) tally(joinedBy, [kind]);
      sets.join(a, b);
    };
    for (const [kind, links] of this.links) {
      for (let at = 0; at < links.length; at += 2) join(kind, links.at(at), links.at(at + 1));
    }
    const { keys, firstWithKey, firstWithPrompt: firsts } = this;
    this.prompts
      .clusters()
      .forEach((root, prompt) => join("similar prompt", firsts.at(root), firsts.at(prompt)));

    const ofAnnotation = new Int32Array(this.size);
    let count = 0;
    for (let position = 0; position < this.size; position++) {
      const root = sets.find(position);
      ofAnnotation[position] = root === position ? count++ : ofAnnotation[root]!;
    }
    const ofKey = new Int32Array(keys.size).map((_, key) => ofAnnotation[firstWithKey.at(key)]!);
    return { count, ofAnnotation, keys, ofKey, joinedBy };
  }
}

/** Each item of a list is a value of its own: two traces that touch one source object belong together. */
function valuesOf(value: Json | undefined): string[] {
  const values = value?.type === "array" ? value.items() : value ? [value] : [];
  return values.flatMap((item) => (item.present && (item.id ?? contentId(item))) || []);
}
