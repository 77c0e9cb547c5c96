import { fileURLToPath } from "node:url";
import { withoutCredentials } from "@tracemend/exporter";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { auditCommand } from "./commands/audit.js";
import { cardCommand } from "./commands/card.js";
import { checkCommand } from "./commands/check.js";
import { editCommand } from "./commands/edit.js";
import { evalCommand } from "./commands/eval.js";
import { exportCommand } from "./commands/export.js";
import { labelStudioCommand } from "./commands/label-studio.js";
import { pairsCommand } from "./commands/pairs.js";
import { replayCommand } from "./commands/replay.js";
import { suggestCommand } from "./commands/suggest.js";
import { tasksCommand } from "./commands/tasks.js";
import { EXIT } from "./exit-codes.js";
import { describeFailure, describeStdoutFailure } from "./report/failure.js";
import { hasResult, printable } from "./report/print.js";

function commandLine(): Command {
  const program = new Command("tracemend")
    .description("Turns corrections of AI-agent traces into training data.")
    .version(version)
    .addHelpText(
      "after",
      `
Examples:
  tracemend edit                                           mend a call in the example shop, and run it
  tracemend tasks traces.jsonl --out project               a project to import into Label Studio
  tracemend export project-1.json --out data --format trl  its export as training files

The manual is in ${fileURLToPath(new URL("../docs", import.meta.url))}`,
    )
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();

  exportCommand(program);
  pairsCommand(program);
  tasksCommand(program);
  editCommand(program);
  suggestCommand(program);
  replayCommand(program);
  evalCommand(program);
  checkCommand(program);
  auditCommand(program);
  cardCommand(program);
  labelStudioCommand(program);
  return program;
}

export async function runProgram(): Promise<void> {
  const program = commandLine();
  // A reader that has seen enough, such as `head`, is no reason to abandon the work.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    console.error(`tracemend: ${describeStdoutFailure(error, hasResult())}`);
    process.exit(hasResult() ? EXIT.problems : EXIT.nothingWritten);
  });

  let out: string | undefined;
  program.hook("preAction", (_, command) => void (out = command.opts<{ out?: string }>().out));

  try {
    // The build runs this under --eval, where commander would take the arguments to start one earlier.
    await program.parseAsync(process.argv, { from: "node" });
  } catch (error) {
    if (!(error instanceof CommanderError)) {
      const message = describeFailure(error, out);
      console.error(
        message === undefined ? error : `tracemend: ${printable(await withoutCredentials(message))}`,
      );
    }
    process.exitCode =
      error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.nothingWritten;
  }
}
