import { readFile } from "node:fs/promises";
import { type EditOptions, editOptions, editOptionsFromConfig, InputError } from "@tracemend/core";
import { inFile } from "./read-fault.js";

export interface Config {
  options: EditOptions;
  /** The whole file as parsed, for the sections that other packages read. */
  document: unknown;
}

/** Reads the YAML configuration; without a path, the defaults. */
export async function loadConfig(path: string | undefined): Promise<Config> {
  if (path === undefined) return { options: editOptions(), document: {} };
  const { default: yaml } = await import("yaml");
  try {
    // The parser takes a lone CR for text, so a first comment would swallow the whole file.
    const text = (await readText(path)).replace(/\r\n?/g, "\n");
    const document: unknown = yaml.parse(text, { merge: true }) ?? {};
    return { options: editOptionsFromConfig(document), document };
  } catch (error) {
    if (!(error instanceof yaml.YAMLParseError)) throw inFile(path, error);
    throw new InputError({
      file: path,
      cause: `not valid YAML: ${error.message.trimEnd()}`,
      remedy: "See docs/configuration.md.",
    });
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
