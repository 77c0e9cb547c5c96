import { fileURLToPath } from "node:url";
import { hasAddedFormats, InputError, type Problem } from "@tracemend/core";
import { type Manifest, plainOptions } from "@tracemend/exporter";
import { UnmappedError } from "@tracemend/label-studio-plugin";
import type { FilesOptions } from "./file-options.js";
import type { InputFiles } from "./folders/files.js";
import { scriptBeside } from "./threads/script-beside.js";
import { SLICED_BYTES } from "./threads/workers.js";

// A large export runs in a process of its own, which starts as the command does. It can set V8's flags, which a library
// must not do in its caller's process. That saves a third of the time, and the caller's event loop stays free.

const SCRIPT = "export-process.js";

type Options = FilesOptions & { outDir: string };
type ExportPaths = (paths: readonly string[], options: Options) => Promise<Manifest>;

interface Job {
  paths: readonly string[];
  options: Options;
  /** Which callbacks the caller gave. Each call is a message, and there may be one for every annotation. */
  wants: { progress: boolean; problems: boolean };
}

/** What `serialization: "advanced"` would lose of an error: its own members. */
interface Failure {
  error: unknown;
  members: { problem?: Problem; mapping?: string };
}

type FromChild =
  | { progress: Manifest["counts"] }
  | { problem: Problem }
  | { isReady: true }
  | { manifest: Manifest }
  | Failure;

export function suitsOwnProcess(files: InputFiles, { format }: Options): boolean {
  const isLarge = files.reduce((sum, { size = NaN }) => sum + size, 0) >= SLICED_BYTES;
  // Even where /dev/stdin is a file, it is another one in another process.
  const isInherited = files.some(({ name }) => /^\/(dev|proc)\/(stdin|fd\/|self\/)/.test(name));
  // Another process has neither this one's pipes nor its functions, and a bundler may have left the script behind.
  return (
    isLarge &&
    !isInherited &&
    typeof format !== "object" &&
    !hasAddedFormats() &&
    scriptBeside(SCRIPT) !== undefined
  );
}

export const exportInOwnProcess: ExportPaths = async (paths, options) => {
  const { signal, onProgress, onProblem } = options;
  signal?.throwIfAborted();
  const job: Job = {
    paths,
    options: plainOptions(options),
    wants: { progress: onProgress !== undefined, problems: onProblem !== undefined },
  };
  // Loaded only here, since every start of the command would otherwise pay for it.
  const { fork } = process.getBuiltinModule("node:child_process");
  const child = fork(fileURLToPath(scriptBeside(SCRIPT)!), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  // A message to a child that has just ended is lost, and its exit then tells what happened.
  const send = (message: Job | "commit" | "stop"): void => void child.send(message, () => {});
  let end: { manifest: Manifest } | { error: unknown } | undefined;
  const stop = (error: unknown): void => {
    end ??= { error };
    send("stop");
  };
  const onAbort = (): void => stop(signal!.reason);
  signal?.addEventListener("abort", onAbort);
  child.on("message", (message: FromChild) => {
    // Even after a late abort, the export may have been put in place.
    if ("manifest" in message) end = message;
    if (end) return;
    try {
      if ("progress" in message) onProgress?.(message.progress);
      else if ("problem" in message) onProblem?.(message.problem);
      else if ("error" in message) end = { error: restored(message) };
      else send("commit");
    } catch (error) {
      stop(error);
    }
  });
  try {
    send(job);
    const how = await new Promise((ended, failed) =>
      child.on("error", failed).on("close", (code, killed) => ended(killed ?? `exit code ${code}`)),
    );
    end ??= { error: new Error(`The export's process ended early, with ${String(how)}.`) };
  } finally {
    signal?.removeEventListener("abort", onAbort);
    child.kill();
  }
  if ("error" in end) throw end.error;
  return end.manifest;
};

function restored({ error, members }: Failure): unknown {
  if (members.mapping !== undefined) return new UnmappedError(members.problem!, members.mapping);
  return members.problem ? new InputError(members.problem) : Object.assign(error as object, members);
}

/** All that the other process does. It puts nothing in place until the caller's callbacks have seen everything. */
export function serveExport(exportPaths: ExportPaths): void {
  const stopping = new AbortController();
  const send = (message: FromChild, then?: () => void): void => void process.send!(message, () => then?.());
  let goOn = (): void => {};
  const stop = (): void => {
    stopping.abort();
    goOn();
  };
  // Ctrl-C is for the caller to act on. If the caller ends, so does the channel.
  process.on("SIGINT", () => {}).on("disconnect", stop);
  process.on("message", (message: Job | "commit" | "stop") => {
    if (message === "stop") return stop();
    if (message === "commit") return goOn();
    const finish = (last: FromChild): void => send(last, () => process.exit());
    exportPaths(message.paths, {
      ...message.options,
      signal: stopping.signal,
      onProgress: message.wants.progress ? (progress) => send({ progress }) : undefined,
      onProblem: message.wants.problems ? (problem) => send({ problem }) : undefined,
      beforeCommit: () =>
        new Promise((answered) => {
          goOn = answered;
          if (stopping.signal.aborted) answered();
          else send({ isReady: true });
        }),
    }).then(
      (manifest) => finish({ manifest }),
      (error: unknown) => finish({ error, members: { ...(error as object) } }),
    );
  });
}
