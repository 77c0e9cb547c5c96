import { InputError } from "@tracemend/core";
import { readManifest } from "@tracemend/exporter";

/** Throws an `InputError` if the folder holds an export, whose rows a shard must not stand beside. */
export async function refuseExport(outDir: string, writer: string): Promise<void> {
  if (!(await readManifest(outDir))) return;
  const remedy = `Give ${writer} one of its own.`;
  throw new InputError({ file: outDir, cause: "this folder holds an export.", remedy });
}
