#!/usr/bin/env node
import { loadCommand } from "./start/load-command.js";
import { SLICED_BYTES, startWorkers } from "./start/workers.js";

const { existsSync, statSync } = process.getBuiltinModule("node:fs");
const [name = "", ...words] = process.argv.slice(2);

// A thread takes as long to start as the command does, so where a large file is named, they start side by side.
const isLarge = (path: string): boolean => existsSync(path) && statSync(path).size >= SLICED_BYTES;
const workers =
  ["export", "check", "tasks"].includes(name) && words.some(isLarge) ? startWorkers() : undefined;

export const { command, isFromBytecode, saveBytecode } = loadCommand();
command.keepWorkers(workers);
void command.runProgram();
