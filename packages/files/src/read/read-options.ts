import { mappingFromConfig, type ReadOptions } from "@tracemend/label-studio-plugin";
import type { FileOptions } from "../file-options.js";
import { inFile } from "../read-fault.js";
import type { Config } from "../readers/config.js";
import type { TraceInput } from "./distinct-traces.js";

export function traceOptions({ options, privacy }: Config, { from, where }: FileOptions): TraceInput {
  const { stepsKey, stepTextKey, finalAnswerKey, idKey, taskKey } = options;
  const keys = { stepsKey, stepTextKey, finalAnswerKey, idKey, taskKey };
  return { ...keys, format: from, deleted: privacy.delete, where };
}

export function readOptions(config: Config, given: FileOptions): ReadOptions {
  const mapping = configured(given, () => mappingFromConfig(config.document));
  return {
    ...traceOptions(config, given),
    mapping,
    intent: config.options.intent,
    emails: given.annotatorEmails,
  };
}

/** Reads a section of the configuration, and names the file in an error. */
export function configured<Section>({ config }: FileOptions, read: () => Section): Section {
  try {
    return read();
  } catch (error) {
    throw inFile(config ?? "the configuration", error);
  }
}
