import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, problemOf, unknownOption } from "@tracemend/core";
import * as z from "zod";
import { messageOf } from "./environment-error.js";
import type { Environment, EnvironmentStarter } from "./environment.js";
import { mcpEnvironment } from "./mcp.js";
import { Sandbox, type SandboxOptions } from "./sandbox.js";

const SEE_MANUAL = "See docs/replay.md.";
const SCRIPT = /\.([cm]?[jt]s|py|rb|php|sh|jar)$/;

const serverSchema = z.strictObject({
  command: z.string().min(1).optional(),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
  url: z.url({ protocol: /^https?$/ }).optional(),
  headers: z.record(z.string(), z.string()).optional(),
});
const fileSchema = z.strictObject({
  mcp: serverSchema.optional(),
  module: z.string().min(1).optional(),
  disposable: z.boolean().optional(),
  copy: z.string().min(1).optional(),
  recorded_in: z.string().min(2).optional(),
  ignore: z.array(z.string().min(1)).optional(),
  timeout: z.number().positive().max(86_400).optional(),
  max_result_bytes: z.int().positive().optional(),
  concurrency: z.int().positive().optional(),
});
type EnvironmentFile = z.infer<typeof fileSchema>;

/**
 * The environment that a YAML file describes. Paths in it start from the file's folder. No server starts until it
 * is needed. Throws an `InputError` for a file that is wrong. `concurrency` never raises the file's own limit.
 */
export async function openEnvironment(
  path: string,
  { concurrency }: Pick<SandboxOptions, "concurrency"> = {},
): Promise<Sandbox> {
  try {
    const file = checked(await readYaml(path));
    const folder = dirname(resolve(path));
    const copy = file.copy === undefined ? undefined : await existingFolder(resolve(folder, file.copy));
    const environment = file.mcp
      ? serverIn(file.mcp, folder, copy)
      : await moduleAt(resolve(folder, file.module!));
    return new Sandbox(environment, {
      ...file,
      copy,
      recordedIn: file.recorded_in,
      maxResultBytes: file.max_result_bytes,
      concurrency: concurrency ? Math.min(concurrency, file.concurrency ?? Infinity) : file.concurrency,
    });
  } catch (error) {
    throw new InputError(problemOf(error, { file: path }));
  }
}

async function readYaml(path: string): Promise<unknown> {
  const { default: yaml } = await import("yaml");
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new InputError({ cause: `it cannot be read (${messageOf(error)}).`, remedy: "Check the path." });
  });
  if (!isUtf8(bytes)) throw new InputError({ cause: "it is not UTF-8.", remedy: "Save it as UTF-8." });
  // The parser takes a lone CR for text, so a first comment would swallow the whole file.
  const text = bytes.toString().replace(/\r\n?/g, "\n");
  // A pretty error would quote its line, which may hold a key.
  const document = yaml.parseDocument(text, { prettyErrors: false });
  const [fault] = document.errors;
  if (fault) {
    const line = text.slice(0, fault.pos[0]).split("\n").length;
    throw wrong(`line ${line}`, `it cannot be read as YAML: ${fault.message}.`);
  }
  // These hold only words, which must stay as typed: YAML reads `--python 3.10` as 3.1, and `007` as 7.
  for (const words of [document.get("mcp", true), document.get("ignore", true)].filter(yaml.isNode))
    yaml.visit(words, {
      Scalar(_, scalar) {
        if (scalar.value !== null) scalar.value = scalar.source;
      },
    });
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw wrong(undefined, `it cannot be read as YAML: ${messageOf(error)}.`);
  }
}

function checked(document: unknown): EnvironmentFile {
  if (typeof document === "object" && document !== null && "mcpServers" in document)
    throw new InputError({
      cause: "it lists servers under mcpServers, as an MCP client's settings do.",
      remedy: "Put the command, args and env of one server under the key mcp.",
    });
  const parsed = fileSchema.safeParse(document);
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    const known = Object.keys((issue.path.length > 0 ? serverSchema : fileSchema).shape);
    throw issue.code === "unrecognized_keys"
      ? unknownOption(issue.keys[0]!, known)
      : wrong(issue.path.join("."), `${issue.message}.`);
  }
  const file = parsed.data;
  if (!file.mcp === !file.module) throw wrong(undefined, "it needs either mcp or module.");
  if (file.recorded_in && !file.copy)
    throw wrong("recorded_in", "it names the path of the copy, and there is none.");
  return file;
}

function serverIn(server: z.infer<typeof serverSchema>, folder: string, copy?: string): EnvironmentStarter {
  const { command, args, env, url, headers } = server;
  if (url !== undefined && !command && !args && !env)
    return mcpEnvironment({ url, headers: filled(headers) });
  if (!command || url || headers)
    throw wrong("mcp", "it takes command, args and env, or else url and headers.");
  // The server works in the copy, where its own script is not. Any other path is meant to lead into the copy.
  const located = (arg: string): string =>
    copy !== undefined &&
    SCRIPT.test(arg) &&
    !existsSync(resolve(copy, arg)) &&
    existsSync(resolve(folder, arg))
      ? resolve(folder, arg)
      : arg;
  return mcpEnvironment({
    command: /[\\/]/.test(command) ? resolve(folder, command) : command,
    args: args?.map(located),
    env: filled(env),
    cwd: folder,
  });
}

/** The values with each `${NAME}` replaced by that variable, so that no secret need stand in the file. */
function filled(values: Record<string, string> = {}): Record<string, string> {
  const variable = (_: string, name: string): string => {
    const value = process.env[name];
    if (value !== undefined) return value;
    throw new InputError({ field: "mcp", cause: `the variable ${name} is not set.`, remedy: "Set it." });
  };
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, value.replace(/\$\{(\w+)\}/g, variable)]),
  );
}

async function moduleAt(path: string): Promise<Environment | EnvironmentStarter> {
  let exported: { default?: object };
  try {
    exported = (await import(pathToFileURL(path).href)) as typeof exported;
  } catch (error) {
    throw wrong("module", `it cannot be loaded: ${messageOf(error)}.`);
  }
  const environment = [exported.default, exported].find(
    (one) => typeof one === "object" && one !== null && ("start" in one || "call" in one),
  );
  if (!environment) throw wrong("module", "it exports neither tools and call, nor start.");
  return environment as Environment | EnvironmentStarter;
}

async function existingFolder(path: string): Promise<string> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return path;
  throw wrong("copy", `there is no folder ${path}.`);
}

function wrong(field: string | undefined, cause: string): InputError {
  return new InputError({ field, cause, remedy: SEE_MANUAL });
}
