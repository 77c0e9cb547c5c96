import { Column, InputError, Numbering } from "@tracemend/core";
import { tally } from "../../compact/counts.js";
import { DisjointSets } from "../../duplicates/disjoint-sets.js";
import { NearDuplicates } from "../../duplicates/near-duplicates.js";
import { keyKinds, type SplitFacts } from "./facts.js";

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
  private readonly links: [kind: string, pairs: Column][];
  /** For each of `paths`, how many annotations lack it. */
  readonly lacking: Map<string, number>;
  /** The keys of the first record that lacks one of them. */
  private otherKeys: readonly string[] | undefined;

  constructor(paths: readonly string[]) {
    this.links = keyKinds(paths).map((kind) => [kind, new Column()]);
    this.lacking = new Map(paths.map((path) => [path, 0]));
  }

  add({ keys, prompt, lacks }: SplitFacts): void {
    const position = this.size++;
    for (let at = 0; at < keys.length; at += 3) {
      const key = this.keys.add([keys[at + 1]!, keys[at + 2]!]);
      const [, pairs] = this.links[keys[at]!]!;
      if (key === this.firstWithKey.length) this.firstWithKey.push(position);
      else for (const annotation of [this.firstWithKey.at(key), position]) pairs.push(annotation);
    }
    if (this.prompts.addShingled(prompt) === this.firstWithPrompt.length) this.firstWithPrompt.push(position);
    for (const path of lacks?.paths ?? []) this.lacking.set(path, this.lacking.get(path)! + 1);
    this.otherKeys ??= lacks?.keys;
  }

  /** Throws an `InputError` if no record had one of these paths. */
  requirePaths(paths: readonly string[]): void {
    const missing = paths.find((path) => this.lacking.get(path) === this.size);
    if (missing === undefined) return;
    throw new InputError({
      cause: `no trace has a value under "${missing}" to group by. The first one's keys are: ${this.otherKeys!.join(", ")}.`,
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
