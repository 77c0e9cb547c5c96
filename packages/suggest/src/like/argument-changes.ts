import { Json, jsonEqual, type Path } from "@tracemend/core";

/** One value among a call's arguments that was changed, added or removed. */
export interface ArgumentChange {
  path: Path;
  before: Json | undefined;
  after: Json | undefined;
}

/** A key that got another name and kept its value. In `parent`, a number stands for every item of a list. */
export interface Rename {
  parent: Path;
  from: string;
  to: string;
}

export const sameValue = (a: Json | undefined, b: Json | undefined): boolean =>
  a && b ? jsonEqual(a, b) : a === b;

export const pathText = (path: Path): string =>
  path.map((key, at) => (typeof key === "number" ? `[${key}]` : at > 0 ? `.${key}` : key)).join("");

/** A list that gains or loses an item counts as one value. */
export function argumentChanges(before?: Json, after?: Json, path: Path = []): ArgumentChange[] {
  if (sameValue(before, after)) return [];
  const keys =
    before?.type === "object" && after?.type === "object"
      ? [...new Set([...before.keys(), ...after.keys()])]
      : before?.type === "array" && after?.type === "array" && before.size === after.size
        ? before.items().map((_, at) => at)
        : undefined;
  if (!keys) return [{ path, before, after }];
  return keys.flatMap((key) => argumentChanges(before!.get(key), after!.get(key), [...path, key]));
}

export function renamesAmong(changes: readonly ArgumentChange[]): Rename[] {
  const renames = new Map<string, Rename>();
  for (const removed of changes.filter(({ after }) => !after)) {
    const parent = removed.path.slice(0, -1);
    const candidates = changes.filter(
      ({ path, before, after }) =>
        !before && pathText(path.slice(0, -1)) === pathText(parent) && sameValue(after, removed.before),
    );
    if (candidates.length !== 1) continue;
    const [from, to] = [String(removed.path.at(-1)), String(candidates[0]!.path.at(-1))];
    const everyItem = parent.map((key) => (typeof key === "number" ? 0 : key));
    renames.set(JSON.stringify([everyItem, from]), { parent: everyItem, from, to });
  }
  return [...renames.values()];
}

/** The value with the key renamed in its place. An object that has the new key already stays as it is. */
export function withRename(value: Json, { parent: [key, ...rest], from, to }: Rename): Json {
  const inner = (part: Json): Json => withRename(part, { parent: rest, from, to });
  if (typeof key === "number") return value.type === "array" ? Json.from(value.items().map(inner)) : value;
  if (value.type !== "object" || !value.get(key ?? from) || (key === undefined && value.get(to)))
    return value;
  const members = value
    .members()
    .map(({ name, value: part }) =>
      key === undefined ? [name === from ? to : name, part] : [name, name === key ? inner(part) : part],
    );
  return Json.from(Object.fromEntries(members));
}

/** Each string, number and boolean in a value, as text. */
export function valuesIn(value: Json): string[] {
  if (value.type === "object") return value.members().flatMap((member) => valuesIn(member.value));
  return value.type === "array" ? value.items().flatMap(valuesIn) : [value.string ?? value.toString()];
}
