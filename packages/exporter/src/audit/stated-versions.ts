import type { Trace } from "@tracemend/core";
import { valueAt } from "../curation/task.js";

/** Something that a run depends on. */
export interface Dependency {
  part: "environment" | "tool schema" | "verifier";
  /** Which one it is, where the record says. Versions are compared within one name. */
  name: string;
  /** Undefined if the run has such a part and states no version of it. */
  version: string | undefined;
}

const KEYS = {
  environment: ["environment", "env"],
  "tool schema": ["tool_schema", "tools"],
  verifier: ["verifier"],
} as const;
const IMAGES = ["environment.image", "replay_config.env.deployment.image", "info.config.environment.image"];

/** What a record says of the environment, tools and verifier of its run. */
export function dependenciesOf({ source, reward }: Trace): Dependency[] {
  const first = (paths: readonly string[]): string | undefined =>
    [source, source.get("metadata")]
      .flatMap((at) => paths.map((path) => valueAt(at, path)?.id))
      .find(Boolean);
  return (["environment", "tool schema", "verifier"] as const).flatMap((part): Dependency[] => {
    const stems = KEYS[part];
    const label = first(part === "tool schema" ? [] : stems.flatMap((stem) => [stem, `${stem}.name`]));
    const version = first(stems.flatMap((stem) => [`${stem}_version`, `${stem}.version`]));
    if (version !== undefined) return [{ part, name: label ?? "", version }];
    const reference = (part === "environment" ? first(IMAGES) : undefined) ?? label;
    if (reference === undefined)
      return part === "verifier" && reward !== undefined ? [{ part, name: "", version }] : [];
    // `name:tag`, `name@digest` or `name==1.2`
    const [, name = reference, tag] = /^(.+?)(?:@|==|:(?!.*\/))(.+)$/.exec(reference) ?? [];
    return [{ part, name, version: tag }];
  });
}
