import { counted, type Json } from "@tracemend/core";
import { continueRun, DEFAULT_MAX_TURNS, type Model, openEnvironment, OpenEpisodes } from "@tracemend/replay";
import type { SiteEnvironment } from "@tracemend/workbench";
import { type DatasetFlags, readSystemPrompt } from "./dataset-flags.js";
import type { ModelFlags } from "./model-flags.js";

export interface EnvironmentFlags extends ModelFlags {
  env?: string;
  autoVerify?: boolean;
}

export interface EditorEnvironment extends SiteEnvironment {
  tools: Json | undefined;
  /** What the command prints about it. */
  lines: string[];
  close(): Promise<void>;
}

/** Starts the environment, so that a fault in its file shows at once and the first Run does not wait. */
export async function startEnvironment(
  path: string,
  flags: EnvironmentFlags & DatasetFlags,
  model: Model | undefined,
): Promise<EditorEnvironment> {
  const { maxTurns = DEFAULT_MAX_TURNS, autoVerify = false } = flags;
  const system = await readSystemPrompt(flags);
  const sandbox = await openEnvironment(path);
  const close = (): Promise<void> => sandbox.close();
  const facts = await sandbox.facts().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const episodes = new OpenEpisodes(sandbox);
  return {
    ...facts,
    episodes,
    autoVerify,
    continueRun:
      model &&
      ((trace, value, request, progress) =>
        episodes.use(trace, (episode) =>
          continueRun(episode, value, { ...request, ...progress, model, maxTurns, system }),
        )),
    lines: [
      `Run uses ${facts.version ?? path}.`,
      ...(model ? [`Each Continue asks ${model.name} for at most ${counted(maxTurns, "turn")}.`] : []),
    ],
    close,
  };
}
