import { createWriteStream } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { counted, InputError, type Json } from "@tracemend/core";
import { pipedFile } from "@tracemend/files";
import { pullTasks } from "@tracemend/label-studio-plugin";
import { type Command, Option } from "commander";
import { interruptibly } from "../interrupt.js";
import { printResult } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { type ExportFlags, runExportCommand, withExportFlags } from "./export.js";
import { wholeNumber } from "./flag-values.js";
import { connectToServer, type ServerFlags, withServerFlags } from "./server-flags.js";

interface PullFlags extends Omit<ExportFlags, "out">, ServerFlags {
  project: number;
  out?: string;
  export?: string;
  emails?: boolean;
}

export function pullCommand(group: Command): void {
  const command = group
    .command("pull")
    .description("download a project, or turn it straight into training files")
    .requiredOption("--project <number>", "the number in the project's address", wholeNumber())
    .option("-o, --out <file>", "a .json or .json.gz file for the tasks (default: stdout)")
    .addOption(new Option("--export <dir>", "write training files, with export's options").conflicts("out"))
    .option("--emails", "keep the e-mail addresses of users in the tasks");
  const own = withServerFlags(command).options.length;
  const exportOnly = withExportFlags(command).options.slice(own);
  command
    .addHelpText(
      "after",
      `
Examples:
  tracemend label-studio pull --project 7 --out project-7.json
  tracemend label-studio pull --project 7 --export data --format trl

Exit codes: 0 done, 1 done with problems (see problems.jsonl) or a threshold missed, 2 nothing written.`,
    )
    .action((flags: PullFlags) => {
      const isGiven = (option: Option): boolean =>
        command.getOptionValueSource(option.attributeName()) === "cli";
      const idle = exportOnly.find((option) => isGiven(option) && option.long !== "--json");
      if (flags.export !== undefined || !idle) return runPull(flags);
      throw new InputError({
        cause: `${idle.long} is an option of the export.`,
        remedy: "Add --export <dir>.",
      });
    });
}

async function runPull(flags: PullFlags): Promise<void> {
  const { project, out = "-", emails } = flags;
  const controller = new AbortController();
  const tasks = pullTasks(connectToServer(flags, controller.signal), project, { emails });
  const counts = { tasks: 0, annotations: 0 };
  const progress = progressBar([], "task");
  const bytes = (): Readable =>
    Readable.from(
      asArray(tasks, (task) => {
        counts.tasks++;
        counts.annotations += task.get("annotations")?.items().length ?? 0;
        if (flags.export === undefined && out !== "-") progress.update(counts.tasks);
      }),
    );
  try {
    if (flags.export !== undefined)
      return await runExportCommand([pipedFile(`project ${project}`, bytes)], {
        ...flags,
        out: flags.export,
      });
    if (out === "-") return await pipeline(bytes(), process.stdout, { end: false }).catch(unlessClosed);
    await interruptibly((signal) => {
      signal.addEventListener("abort", () => controller.abort(signal.reason));
      return writeWhole(out, bytes).finally(() => signal.throwIfAborted());
    }).finally(() => progress.clear());
  } finally {
    controller.abort();
  }
  const line = `Wrote ${counted(counts.tasks, "task")} with ${counted(counts.annotations, "annotation")} to ${out}.`;
  printResult(flags.json, { ...counts, file: out }, [line]);
}

/** A JSON array with a task on each line. One that breaks off lacks its end, so no reader takes it as whole. */
async function* asArray(
  tasks: AsyncIterable<Json>,
  onTask: (task: Json) => void,
): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  for await (const task of tasks) {
    onTask(task);
    yield Buffer.concat([Buffer.from(isFirst ? "[\n" : ",\n"), task.bytes]);
    isFirst = false;
  }
  yield Buffer.from(isFirst ? "[]\n" : "\n]\n");
}

async function writeWhole(path: string, bytes: () => Readable): Promise<void> {
  // The rename would replace a device or a pipe with a file.
  if ((await stat(path).catch(() => undefined))?.isFile() === false) {
    const remedy = "Name a file. For training files in a folder, use --export.";
    throw new InputError({ file: path, cause: "this is not a file.", remedy });
  }
  await mkdir(dirname(path), { recursive: true });
  const stage = join(dirname(path), `.${basename(path)}.${process.pid}.part`);
  const file = createWriteStream(stage, { flush: true });
  const closed = new Promise<void>((resolve) => file.once("close", resolve));
  try {
    await pipeline([bytes(), ...(/\.gz$/i.test(path) ? [createGzip()] : []), file]);
    await rename(stage, path);
  } finally {
    await closed;
    await rm(stage, { force: true });
  }
}

function unlessClosed(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
