#!/usr/bin/env node
import { SLICED_BYTES, startWorkers } from "@tracemend/files";
import { loadCommand } from "./load-command.js";

const { existsSync, statSync } = process.getBuiltinModule("node:fs");
const [name = "", ...words] = process.argv.slice(2);

// A thread takes as long to start as the command does, so where a large input is named, they start side by side.
const bytes = words.reduce((sum, path) => sum + (existsSync(path) ? statSync(path).size : 0), 0);
const start = (): ReturnType<typeof startWorkers> => startWorkers(new URL("worker.cjs", import.meta.url));
const early = ["export", "check", "tasks"].includes(name) && bytes >= SLICED_BYTES ? [start()] : [];

export const { command, isFromBytecode, saveBytecode } = loadCommand();
void command.runCommand(() => early.pop() ?? start());
