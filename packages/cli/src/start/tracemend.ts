#!/usr/bin/env node
import { SLICED_BYTES } from "@tracemend/files";
import { workersFor } from "./early-workers.js";
import { loadCommand } from "./load-command.js";

const { existsSync, statSync } = process.getBuiltinModule("node:fs");
const [name = "", ...words] = process.argv.slice(2);

const namedBytes = (): number =>
  words.reduce((sum, path) => sum + (existsSync(path) ? statSync(path).size : 0), 0);
const workers = workersFor(["export", "check", "tasks"].includes(name) && namedBytes() >= SLICED_BYTES);

export const { command, isFromBytecode, saveBytecode } = loadCommand();
void command.runCommand(workers);
