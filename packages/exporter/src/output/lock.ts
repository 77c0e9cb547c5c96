import { mkdir, mkdtemp, readdir, rename, rm, rmdir, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { InputError } from "@tracemend/core";

const LOCK = ".tracemend-lock";
const WORK = /^\.tracemend-work-(.*)-(\d+)-\w+$/;
const MINUTE_MS = 60_000;

/** A new hidden folder whose name says which process it belongs to. */
export function workFolder(parent: string): Promise<string> {
  return mkdtemp(join(parent, `.tracemend-work-${hostname()}-${process.pid}-`));
}

/** Removes the work folders of killed runs. A run on another machine cannot be asked, so it gets `minutes`. */
export async function removeDeadWork(parent: string, minutes: number): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const [, host, pid] = WORK.exec(name) ?? [];
    if (pid === undefined) continue;
    const path = join(parent, name);
    const since = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    const dead =
      host === hostname() ? !isRunning(Number(pid), since) : Date.now() - since > minutes * MINUTE_MS;
    if (dead) await rm(path, { recursive: true, force: true });
  }
}

function isRunning(pid: number, since: number): boolean {
  // In a container, each run can have the id that the killed one had.
  if (pid === process.pid) return since > Date.now() - process.uptime() * 1000 - 1000;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * Runs `work` alone in a folder. The lock is a folder that holds its owner's name, so a dead owner can be
 * evicted by name without the risk of evicting the next. The lock libraries take over the host's signals.
 */
export async function locked<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const lock = join(folder, LOCK);
  const claim = await workFolder(folder);
  await mkdir(join(claim, basename(claim)));
  // A folder cannot be renamed onto one that holds something.
  for (
    const deadline = Date.now() + 2 * MINUTE_MS;
    !(await rename(claim, lock).then(
      () => true,
      () => false,
    ));
  ) {
    await removeDeadWork(lock, 1);
    await rmdir(lock).catch(() => setTimeout(20));
    if (Date.now() < deadline) continue;
    await rm(claim, { recursive: true });
    throw new InputError({
      file: lock,
      cause: "another run of tracemend holds this lock.",
      remedy: "If none is running, remove it.",
    });
  }
  try {
    return await work();
  } finally {
    await rm(join(lock, basename(claim)), { recursive: true, force: true });
    await rmdir(lock).catch(() => {});
  }
}
