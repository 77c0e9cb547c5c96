import type { Piece } from "./block.js";
import { Json, type Path } from "./json.js";

/**
 * One change to a JSON value. Paths refer to the value before any change, and may lead on into a string
 * that holds JSON. `set` adds a key that is missing; `insert` puts an item before an index, or at the end.
 */
export type Patch =
  | { op: "set"; path: Path; value: Json }
  | { op: "insert"; path: Path; value: Json }
  | { op: "remove"; path: Path };

/** Splices the changes into the source's own bytes. Changes inside something removed or set are moot. */
export function patchJson(source: Json, patches: readonly Patch[]): Json {
  if (patches.length === 0) return source;
  const pieces: Piece[] = [];
  write(source, patches, 0, pieces);
  return Json.join(pieces);
}

function write(value: Json | undefined, patches: readonly Patch[], depth: number, out: Piece[]): void {
  const whole = patches.findLast((patch) => patch.path.length === depth);
  if (whole?.op === "set") out.push(whole.value.bytes);
  else if (value && patches.length === 0) out.push(value.bytes);
  else if (value?.type === "object") writeObject(value, byKey(patches, depth), depth + 1, out);
  else if (value?.type === "array") writeArray(value, byKey(patches, depth), depth + 1, out);
  else if (value?.type === "string") {
    const inner = patches.map((patch) => ({ ...patch, path: patch.path.slice(depth) }));
    out.push(JSON.stringify(patchJson(Json.parse(value.string!), inner).toString()));
  } else throw new Error(`There is nothing at ${JSON.stringify(patches[0]?.path)} to change.`);
}

type Groups = Map<string | number, Patch[]>;

function byKey(patches: readonly Patch[], depth: number): Groups {
  const groups: Groups = new Map();
  for (const patch of patches) {
    const key = patch.path[depth]!;
    const group = groups.get(key);
    if (group) group.push(patch);
    else groups.set(key, [patch]);
  }
  return groups;
}

function removes(patches: readonly Patch[], depth: number): boolean {
  return patches.some((patch) => patch.op === "remove" && patch.path.length === depth);
}

function writeObject(object: Json, groups: Groups, depth: number, out: Piece[]): void {
  const opened = out.push("{");
  const writeMember = (key: Piece, value: Json | undefined, patches: readonly Patch[]): void => {
    if (removes(patches, depth)) return;
    if (out.length > opened) out.push(",");
    out.push(key, ":");
    write(value, patches, depth, out);
  };
  const missing = new Map(groups);
  for (const { name, key, value } of object.members()) {
    const patches = groups.get(name);
    // A repeated key keeps only its last value once changed, or the old text would linger in the output.
    if (!patches) writeMember(key.bytes, value, []);
    else if (missing.delete(name)) writeMember(key.bytes, object.get(name), patches);
  }
  for (const [name, patches] of missing) writeMember(JSON.stringify(name), undefined, patches);
  out.push("}");
}

function writeArray(array: Json, groups: Groups, depth: number, out: Piece[]): void {
  const opened = out.push("[");
  const items = array.items();
  for (let index = 0; index <= items.length; index++) {
    const patches: Patch[] = [];
    for (const patch of groups.get(index) ?? []) {
      if (patch.op !== "insert" || patch.path.length > depth) patches.push(patch);
      else out.push(out.length > opened ? "," : "", patch.value.bytes);
    }
    if ((index === items.length && patches.length === 0) || removes(patches, depth)) continue;
    if (out.length > opened) out.push(",");
    write(items[index], patches, depth, out);
  }
  out.push("]");
}
