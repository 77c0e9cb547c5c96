import { mkdir, rm, rmdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { removeDeadWork, workFolder } from "./lock.js";

const DAY_MINUTES = 24 * 60;

/** A hidden folder inside an output folder, in which files grow until they are whole. */
export interface Staging {
  path: string;
  /** Removes it, and the output folder too if that was made for it and has gained nothing. */
  remove(): Promise<void>;
}

/** Makes the output folder if there is none, and clears away what killed runs left in it. */
export async function openStaging(outDir: string): Promise<Staging> {
  const folder = resolve(outDir);
  const outermostMade = await mkdir(folder, { recursive: true });
  await removeDeadWork(folder, DAY_MINUTES);
  const path = await workFolder(folder);
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true });
      // rmdir refuses a folder with anything in it, such as this run's result or another's.
      for (let made = folder; outermostMade && made.length >= outermostMade.length; made = dirname(made))
        await rmdir(made).catch(() => {});
    },
  };
}
