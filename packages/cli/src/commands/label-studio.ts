import type { Command } from "commander";
import { pageCommands } from "./proxy.js";
import { pullCommand } from "./pull.js";
import { pushCommand } from "./push.js";

export function labelStudioCommand(program: Command): void {
  const group = program
    .command("label-studio")
    .description("talk to a running Label Studio")
    .addHelpText(
      "after",
      `
LABEL_STUDIO_URL holds its address, and LABEL_STUDIO_API_KEY a token from its Account & Settings page.

Examples:
  tracemend label-studio push traces.jsonl --title "Agent traces"
  tracemend label-studio pull --project 7 --export data --format trl`,
    );
  pushCommand(group);
  pullCommand(group);
  pageCommands(group);
}
