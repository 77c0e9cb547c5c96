import type { Command } from "commander";
import { pageCommands } from "./proxy.js";
import { pullCommand } from "./pull.js";
import { pushCommand } from "./push.js";

export function labelStudioCommand(program: Command): void {
  const group = program.command("label-studio").description("talk to a running Label Studio");
  pushCommand(group);
  pullCommand(group);
  pageCommands(group);
}
