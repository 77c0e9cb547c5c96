import { open, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError, jsonPieces } from "@tracemend/core";
import { type Extent, FileSink, openStaging, type Placement, untilAborted } from "@tracemend/exporter";

export const TASKS_FILE = "tasks.json";
export const CONFIG_FILE = "labeling-config.xml";

const TASKS_START = '[\n{"data":{"trace_id":';

/** Reserves space for tasks that another thread writes. At least one task must have been yielded before. */
export type Reserve = (extent: Extent) => Placement;

/**
 * Writes the tasks and the config to a hidden folder, and moves them into place when whole. Returns the bytes of the
 * tasks.
 */
export async function writeTasks(
  outDir: string,
  config: string,
  tasksOf: (reserve: Reserve) => AsyncIterable<object>,
  signal: AbortSignal,
): Promise<number> {
  const staging = await openStaging(outDir);
  const sink = await FileSink.create(join(staging.path, TASKS_FILE), false);
  const reserve: Reserve = (extent) => (signal.throwIfAborted(), sink.reserve(extent));
  try {
    await refuseForeignFiles(outDir);
    let separator = "[\n";
    for await (const task of untilAborted(tasksOf(reserve), signal)) {
      sink.write([separator]);
      sink.write(jsonPieces(task));
      separator = ",\n";
      if (sink.busy) await sink.drain();
    }
    sink.write(["\n]\n"]);
    await sink.close();
    await writeFile(join(staging.path, CONFIG_FILE), signed(config));
    await refuseForeignFiles(outDir);
    signal.throwIfAborted();
    for (const name of [TASKS_FILE, CONFIG_FILE]) await rename(join(staging.path, name), join(outDir, name));
    return sink.bytes;
  } finally {
    await sink.abandon();
    await staging.remove();
  }
}

/** The checksum tells a config that is as it was written from one that holds someone's changes. */
function signed(config: string): string {
  return `${config}<!-- Written by tracemend tasks (${crc32(config).toString(16)}). -->\n`;
}

async function refuseForeignFiles(folder: string): Promise<void> {
  for (const [name, isOurs] of [
    [TASKS_FILE, holdsOurTasks],
    [CONFIG_FILE, holdsOurConfig],
  ] as const) {
    const file = join(folder, name);
    if (await isOurs(file).catch((error: NodeJS.ErrnoException) => error.code === "ENOENT")) continue;
    throw new InputError({
      file,
      cause: "tracemend did not write this file as it stands, and will not replace it.",
      remedy: "Move it away, or choose another folder.",
    });
  }
}

export async function holdsOurTasks(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(TASKS_START.length)).finally(() => file.close());
  return buffer.toString() === TASKS_START;
}

async function holdsOurConfig(path: string): Promise<boolean> {
  const text = (await readFile(path, "utf8")).replaceAll("\r\n", "\n");
  return text === signed(text.slice(0, text.lastIndexOf("<!--")));
}
