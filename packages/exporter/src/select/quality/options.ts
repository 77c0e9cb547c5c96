import { sectionOf } from "../../config-section.js";
import { type QualityOptions, qualitySchema } from "../../manifest/quality.js";

/** The `quality` section of a parsed configuration, if it has one. Throws an `InputError` for a mistake. */
export function qualityFromConfig(config: unknown): QualityOptions | undefined {
  return sectionOf(config, "quality", () => qualitySchema);
}
