import { createRequire, Module } from "node:module";
import type * as Command from "./command.js";

const require = createRequire(import.meta.url);
// To import one of Node's modules is to load all that it exports, which this does on demand.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");
const { crc32 } = process.getBuiltinModule("node:zlib");

export interface LoadedCommand {
  command: typeof Command;
  isFromBytecode: boolean;
  /** Saves the bytecode of all that has run so far. The build calls it. */
  saveBytecode: () => void;
}

/**
 * Loads command.cjs from the bytecode that the build left beside it, as to compile it would take as long as a
 * small export. Under another Node there is none, and V8 compiles as usual.
 */
export function loadCommand(): LoadedCommand {
  const filename = require.resolve("./command.cjs");
  const source = readFileSync(filename);
  const cacheFile = `${filename}.${process.version}.cache`;
  // V8 would run bytecode that is damaged, or that was made of other code of the same length.
  const sealOf = (bytecode: Buffer): Buffer =>
    Buffer.from(Uint32Array.of(crc32(bytecode, crc32(source))).buffer);
  const saved = existsSync(cacheFile) ? readFileSync(cacheFile) : Buffer.alloc(0);
  const bytecode = saved.subarray(0, -4);
  const script = new Script(`(function (exports, require, __filename) {${source.toString()}\n})`, {
    filename: "tracemend/command.cjs",
    cachedData: sealOf(bytecode).equals(saved.subarray(-4)) ? bytecode : undefined,
  });
  // The parts of the command that are loaded on demand require this module.
  const loaded = (require.cache[filename] = Object.assign(new Module(filename), { loaded: true }));
  (script.runInThisContext() as (...module: unknown[]) => void)(loaded.exports, require, filename);
  return {
    command: loaded.exports as typeof Command,
    isFromBytecode: script.cachedDataRejected === false,
    saveBytecode() {
      const made = script.createCachedData();
      writeFileSync(cacheFile, Buffer.concat([made, sealOf(made)]));
    },
  };
}
