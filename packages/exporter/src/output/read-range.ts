import { type FileHandle, open } from "node:fs/promises";
import type { Placement } from "./held-output.js";

/** Fills `into` with the bytes of a file from a position on. `opened` is that file, if it is open already. */
export async function readRange(
  { path, position }: Placement,
  into: Uint8Array,
  opened?: FileHandle,
): Promise<void> {
  const file = opened ?? (await open(path));
  try {
    for (let filled = 0; filled < into.length;) {
      const { bytesRead } = await file.read(into, filled, into.length - filled, position + filled);
      if (bytesRead === 0) throw new Error(`${path} was cut short during the export.`);
      filled += bytesRead;
    }
  } finally {
    if (!opened) await file.close();
  }
}
