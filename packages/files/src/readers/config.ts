import { readFile } from "node:fs/promises";
import { editOptions, type EditOptions, editOptionsFromConfig, InputError } from "@tracemend/core";
import { privacyFromConfig, type PrivacyOptions } from "@tracemend/exporter";
import { inFile } from "../read-fault.js";

export interface Config {
  options: EditOptions;
  /** Read for every command, so that none passes over a mistake in it. */
  privacy: PrivacyOptions;
  /** The whole file as parsed, for the sections that other packages read. */
  document: unknown;
}

/** Reads the YAML configuration; without a path, the defaults. */
export async function loadConfig(path: string | undefined): Promise<Config> {
  if (path === undefined) return { options: editOptions(), privacy: {}, document: {} };
  const { default: yaml } = await import("yaml");
  try {
    // The parser takes a lone CR for text, so a first comment would swallow the whole file.
    const text = (await readText(path)).replace(/\r\n?/g, "\n");
    const document: unknown = yaml.parse(text, { merge: true }) ?? {};
    respellIds(document, () => yaml.parse(text, { merge: true, schema: "failsafe", logLevel: "error" }));
    return { options: editOptionsFromConfig(document), privacy: privacyFromConfig(document), document };
  } catch (error) {
    if (!(error instanceof yaml.YAMLParseError)) throw inFile(path, error);
    throw new InputError({
      file: path,
      cause: `not valid YAML: ${error.message.trimEnd()}`,
      remedy: "See docs/configuration.md.",
    });
  }
}

type WithLists = { privacy?: Record<string, Record<string, unknown> | null> | null };

/** Puts ids back as they were typed. YAML reads an unquoted `007` as 7 and `1e3` as 1000, which are other ids. */
function respellIds(document: unknown, parseAsText: () => unknown): void {
  const { privacy } = document as WithLists;
  if (!privacy?.delete && !privacy?.restore) return;
  const typed = (parseAsText() as WithLists).privacy;
  for (const list of ["delete", "restore"]) {
    for (const [kind, ids] of Object.entries(privacy[list] ?? {})) {
      if (!Array.isArray(ids)) continue;
      const texts = typed?.[list]?.[kind] as unknown[];
      ids.forEach((id, at) => void (typeof id === "number" && (ids[at] = texts[at])));
    }
  }
}

/** A small text file, without its byte order mark. */
export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw inFile(path, error);
  }
}
