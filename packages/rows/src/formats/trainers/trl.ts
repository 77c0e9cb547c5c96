import { Json, NOT_WRITTEN, type NotWrittenReason, type Tool } from "@tracemend/core";
import type { Message } from "../../messages/message.js";
import type { RowOptions } from "../../row-options.js";
import { DPO, RECOVERY, SFT, STEPS } from "../../row.js";
import type { Example } from "../../turns/example.js";
import { Chat, type ChatStyle, functionTools, hasImage, isContext } from "../chat.js";
import type { FileSummary, RowFormat } from "../row-format.js";
import { stepwiseRows } from "../step-rows.js";
import { encodedForDatasets, isAlteredByDatasets } from "./datasets-numbers.js";
import { fittedRows } from "./fit-template.js";
import type { Prompts, Spelling } from "./prompts.js";
import { type Columns, datasetReadme, filledFiles, hasDev } from "./readme.js";
import { type ExampleRows, KTO, type Trainer, trainerFormat } from "./trainer.js";

// Templates join `content` to other text, which fails for null.
const STYLE: ChatStyle = { arguments: (call) => call.arguments, noText: "" };

/** A message as an item of a row; undefined if `datasets` cannot load it unchanged. */
function itemOf(message: Message, spelt: object): object | undefined {
  const isAltered =
    message.role === "assistant" && message.calls.some((call) => isAlteredByDatasets(call.arguments));
  return isAltered ? encodedForDatasets(Json.from(spelt)) : spelt;
}

function toolItems(tools: readonly Tool[]): Json | undefined {
  const list = functionTools(tools);
  if (!isAlteredByDatasets(list)) return list;
  const items = list.items().map((tool) => (isAlteredByDatasets(tool) ? encodedForDatasets(tool) : tool));
  return items.includes(undefined) ? undefined : Json.from(items);
}

function columns({ sft }: RowOptions): Record<string, Columns> {
  const [prompt, tools] = ["jsonList", "jsonList"] as const;
  return {
    sft: sft === "trace" ? { messages: prompt, tools } : { prompt, completion: prompt, tools },
    dpo: { prompt, chosen: prompt, rejected: prompt, tools },
    kto: { prompt, completion: prompt, label: "bool", tools },
    recovery: { prompt, completion: prompt, tools, recovered_by: "string" },
    steps: {
      prompt: "string",
      completions: "stringList",
      labels: "boolList",
      error_types: "stringList",
      axis: "string",
      outcome: "string",
    },
  };
}

function advice(sft: unknown, model: unknown): string[] {
  return [
    typeof model === "string"
      ? `These rows fit the chat template of ${model}. Export again for a model with another template.`
      : "Export with --model <id> to fit the rows to its chat template. Some, such as gpt-oss's and Mistral's, " +
        "otherwise put tool output or the user's text under the loss.",
    "Set max_length=None: the default of 1,024 tokens cuts a long row off before its edit.",
    ...(sft === "trace"
      ? ["Set assistant_only_loss=True for SFT, or the model learns the observations too."]
      : []),
  ];
}

function readme(files: Record<string, FileSummary>, options: RowOptions, model?: string): string {
  const load = 'Load the folder by a config above, as in `load_dataset("this/folder", "sft")`.';
  const warning =
    '`load_dataset("json", ...)` changes dates and numbers in tool arguments.\n' +
    "A message or tool with a number such as 0.7 is a string of JSON in the file, and loads as an object.";
  return datasetReadme(
    files,
    columns(options),
    [load, warning, "", ...advice(options.sft, model)].join("\n"),
  );
}

const spelling: Spelling = (messages, before) => {
  const chat = new Chat(STYLE, before);
  const items = messages.map((message) => itemOf(message, chat.add(message)));
  return items.every((item) => item !== undefined) ? items : NOT_WRITTEN.unreadable_number;
};

function rowsOf(example: Example, prompts: Prompts): ExampleRows | NotWrittenReason {
  if (hasImage(example)) return NOT_WRITTEN.image;
  const prompt = prompts.spell(example.prompt, spelling);
  if (typeof prompt === "string") return prompt;
  const chat = new Chat(STYLE, example.prompt);
  const [chosen, tools] = [
    itemOf(example.chosen, chat.alternative(example.chosen)),
    toolItems(example.tools),
  ];
  if (!chosen || !tools) return NOT_WRITTEN.unreadable_number;
  const rest = { tools, ...example.tags };
  return {
    sft() {
      if (example.sft !== "trace") return { prompt, completion: [chosen], ...rest };
      return example.prompt.some(isContext)
        ? NOT_WRITTEN.mask_unsupported
        : { messages: [...prompt, chosen], ...rest };
    },
    pair(turn) {
      const rejected = itemOf(turn, chat.alternative(turn));
      return rejected
        ? { prompt, chosen: [chosen], rejected: [rejected], ...rest }
        : NOT_WRITTEN.unreadable_number;
    },
    labelled(turn, label) {
      const completion = itemOf(turn, chat.alternative(turn));
      return completion
        ? { prompt, completion: [completion], label, ...rest }
        : NOT_WRITTEN.unreadable_number;
    },
  };
}

const trainer: Trainer = {
  name: "trl",
  files: [SFT, DPO, KTO, STEPS, RECOVERY],
  rareFiles: [STEPS, RECOVERY],
  steps: stepwiseRows,
  holdsReasoning: true,
  masksTurns: false,
  usesDatasets: true,

  sideFiles: { "README.md": readme },

  nextSteps({ files, options }, folder) {
    const configs = [...new Set(filledFiles(files).map(({ config }) => config))];
    return [
      "To train with TRL, load the folder, not its files:",
      ...configs.map((config) => {
        const data = (split: string): string =>
          `load_dataset(${JSON.stringify(folder)}, "${config}", split="${split}")`;
        const dev = hasDev(files, config) ? `, eval_dataset=${data("dev")}` : "";
        if (config === "steps") return `  for a process reward model: ${data("train")}`;
        return `  ${config === "recovery" ? "SFT" : config.toUpperCase()}Trainer(model, train_dataset=${data("train")}${dev})`;
      }),
      ...advice(options.sft, options.model),
    ];
  },

  render: rowsOf,
};

/** Conversational rows for TRL's SFT, DPO and KTO trainers. */
export const trl: RowFormat = {
  ...trainerFormat(trainer),
  forTemplate: (check) =>
    trainerFormat({
      ...trainer,
      sideFiles: { "README.md": (files, options) => readme(files, options, check.model) },
      render(example, prompts) {
        // What TRL cannot hold at all is counted under that reason, whatever the template does.
        const rows = rowsOf(example, prompts);
        return typeof rows === "string"
          ? rows
          : fittedRows(example, check, STYLE, (fitted) => rowsOf(fitted, prompts));
      },
    }),
};
