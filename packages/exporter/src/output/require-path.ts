import { InputError } from "@tracemend/core";

/** Refuses a missing path by the name of its option, for callers whom no type checker warns. */
export function requirePath(option: string, path: unknown): void {
  if (typeof path === "string") return;
  throw new InputError({
    cause: `the option ${option} is ${path === undefined ? "missing" : "not a string"}.`,
    remedy: `Give it a path, as in { ${option}: "..." }.`,
  });
}
