import { createWriteStream } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { contentId, Json, type Readings } from "@tracemend/core";
import { openStaging, type ShardEnd, ShardWriter } from "@tracemend/exporter";
import { EpisodeJournal, type Sandbox } from "@tracemend/replay";
import type { InputFiles } from "../folders/files.js";
import { JOURNAL_PREFIX, REPLIES_FILE } from "../folders/folder.js";

/** What work that writes a shard gets, so that a kill loses nothing that was run or paid for. */
export interface ShardWork {
  openStream: () => Writable;
  journal?: EpisodeJournal | undefined;
  /** The path for the model's replies. */
  replies?: string | undefined;
}

interface ShardTarget {
  outDir: string;
  file: string;
  /** A `settingsId`. */
  settings: string;
  signal: AbortSignal | undefined;
}

/**
 * Runs work that writes one shard, which takes its place in the folder only once it is whole.
 * `hasAllReplies` says that the model need not be asked again, so that its stored replies can be deleted.
 */
export async function intoShardFolder<Result>(
  { outDir, file, settings, signal }: ShardTarget,
  work: (given: ShardWork) => Promise<{ result: Result; hasAllReplies: boolean }>,
): Promise<Result> {
  const journalName = JOURNAL_PREFIX + settings;
  const staging = await openStaging(outDir);
  // The results of other settings will never be used, and may hold secrets.
  for (const name of await readdir(outDir))
    if (name.startsWith(JOURNAL_PREFIX) && name !== journalName) await rm(join(outDir, name));
  const journal = await EpisodeJournal.open(join(outDir, journalName));
  let isFinished = false;
  try {
    const [staged, replies] = [join(staging.path, file), join(outDir, REPLIES_FILE)];
    const { result, hasAllReplies } = await work({
      openStream: () => createWriteStream(staged),
      journal,
      replies,
    });
    signal?.throwIfAborted();
    await rename(staged, join(outDir, file));
    isFinished = true;
    // Replies are kept until all is done. After that, the same name may stand for a newly trained model.
    if (hasAllReplies) await rm(replies, { force: true });
    return result;
  } finally {
    await journal.close(isFinished);
    await staging.remove();
  }
}

/** Writes readings as a shard. With `end`, it is a filter's, and the stream stays open. */
export async function writeShard(
  readings: Readings,
  options: ConstructorParameters<typeof ShardWriter>[0],
  stream: Writable,
  end?: ShardEnd,
): Promise<void> {
  async function* lines(): AsyncGenerator<Uint8Array> {
    const writer = new ShardWriter(options);
    yield* writer.lines(readings);
    yield await writer.end(end ?? { records: 0 });
  }
  await pipeline(lines, stream, { end: !end });
}

/** An input folder may hold the output folder. Its earlier output is input only if there is no other. */
export function withoutOutput(files: InputFiles, output: string): InputFiles {
  const others = files.filter(({ name }) => resolve(name) !== resolve(output));
  return others.length > 0 ? Object.assign(others, { passedOver: files.passedOver }) : files;
}

/** The same for two runs whose episodes must give the same results, as far as can be told. */
export async function settingsId(env: string, sandbox: Sandbox, ...others: unknown[]): Promise<string> {
  return contentId(Json.from([resolve(env), await readFile(env, "utf8"), await sandbox.facts(), ...others]));
}
