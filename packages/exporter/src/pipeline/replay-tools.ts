import { Json, type ReplayReport } from "@tracemend/core";
import type { ExportSettings } from "./options.js";

/** A trace with no tool list takes that of the environment in which it ran, unless the export was given one. */
export function withReplayTools(settings: ExportSettings, replay: ReplayReport | undefined): ExportSettings {
  return replay?.tools && !settings.tools ? { ...settings, tools: Json.from(replay.tools) } : settings;
}
