import { createRequire, Module } from "node:module";
import type * as Command from "./command.js";

const require = createRequire(import.meta.url);

/**
 * Loads command.cjs from the bytecode that the build left beside it. To compile it would take as long as a small
 * export. That file is named for the code and the Node that it was made with; for any other, V8 compiles as usual.
 */
export function loadCommand(): {
  command: typeof Command;
  cacheFile: string;
  script: import("node:vm").Script;
} {
  const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
  const { Script } = process.getBuiltinModule("node:vm");
  const filename = require.resolve("./command.cjs");
  const source = readFileSync(filename);
  const cacheFile = `${filename}.${process.version}-${process.getBuiltinModule("node:zlib").crc32(source)}.cache`;
  const script = new Script(`(function (exports, require, __filename) {${source.toString()}\n})`, {
    filename: "tracemend/command.cjs",
    cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
  });
  // The parts of the command that are loaded on demand require this module.
  const loaded = (require.cache[filename] = Object.assign(new Module(filename), { loaded: true }));
  (script.runInThisContext() as (...module: unknown[]) => void)(loaded.exports, require, filename);
  return { command: loaded.exports as typeof Command, cacheFile, script };
}
