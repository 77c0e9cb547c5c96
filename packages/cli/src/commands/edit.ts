import { fileURLToPath } from "node:url";
import { InputError } from "@tracemend/core";
import { UNNAMED } from "@tracemend/workbench";
import { type Command, InvalidArgumentError } from "commander";
import { withInputFlags } from "./dataset-flags.js";
import { portNumber } from "./flag-values.js";
import { withModelFlags } from "./model-flags.js";
import type { EditFlags } from "./open-editor.js";

export function editCommand(program: Command): void {
  const command = program
    .command("edit")
    .description("correct traces in a browser, with no other service")
    .argument(
      "[input...]",
      "traces, the output of `replay` or `suggest`, or a Potato config.yaml (default: the example shop, with its environment)",
    );
  withInputFlags(command)
    .option("--env <yaml>", "the environment in which Run and Verify make the calls")
    .option("--auto-verify", "ask the environment's verifier after every Run")
    .option("--store <dir>", "the folder for saves.jsonl (default: <input>-edits)")
    .option("-o, --out <dir>", "the folder that the Export button writes (default: <input>-dataset)")
    .option("--annotator <name>", "the name that the page starts with", annotatorName, UNNAMED)
    .option("--port <number>", "the port on 127.0.0.1 (default: the first free one from 7420)", portNumber)
    .option("--tools <json>", "a file with the tool list, for traces that have none")
    .option(
      "--system <file>",
      "for Export and Continue, a file with the system prompt, for traces that have none",
    );
  withModelFlags(command)
    .addHelpText(
      "after",
      `
Examples:
  tracemend edit
  tracemend edit runs.jsonl --config config.yaml
  tracemend edit runs.jsonl --env env.yaml
  tracemend edit runs.jsonl --env env.yaml --model my-model --base-url http://localhost:8000/v1
  tracemend export runs-edits --out data`,
    )
    .action(runEdit);
}

async function runEdit(inputs: string[], flags: EditFlags): Promise<void> {
  const { serveEditor } = await import("./open-editor.js");
  // This module is built into dist/tracemend.js, and these paths start there.
  const pageScript = new URL("edit-page.global.js", import.meta.url);
  const example = (name: string): string =>
    fileURLToPath(new URL(`../examples/shop/${name}`, import.meta.url));
  if (inputs.length > 0 && flags.autoVerify && flags.env === undefined)
    throw new InputError({
      cause: "--auto-verify needs an environment.",
      remedy: "Name its file with --env.",
    });
  if (inputs.length > 0) return serveEditor({ inputs, pageScript }, flags);
  // The example's calls must never reach somebody's own tools.
  if (flags.env !== undefined)
    throw new InputError({
      cause: "--env is given with no traces.",
      remedy: "Name the file of traces to run in it.",
    });
  const launch = { inputs: [example("runs.jsonl")], name: "shop", pageScript };
  return serveEditor(launch, {
    config: example("config.yaml"),
    env: example("env.yaml"),
    autoVerify: true,
    ...flags,
  });
}

function annotatorName(text: string): string {
  if (/^.{1,100}$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError("A name has 1 to 100 characters.");
}
