import { Json } from "@tracemend/core";
import { stepwiseRows } from "../labels/step-rows.js";
import { DPO, RECOVERY, type RowOptions, SFT, STEPS } from "../rows/row-format.js";
import type { Message } from "../rows/turns/message.js";
import { CANNOT, Chat, type ChatStyle, hasImage, isContext, toolList } from "./chat.js";
import { isAlteredByDatasets, stopsDatasets } from "./datasets-limits.js";
import { type Columns, datasetReadme, filledFiles, hasDev } from "./readme.js";
import { KTO, trainerFormat } from "./trainer.js";

// Templates join `content` to other text, which fails for null.
const STYLE: ChatStyle = { arguments: (call) => call.arguments, noText: "" };

const ALTERED = "a row with a number that the datasets library would alter, such as 0.3 or 2^64";

function hasArguments(message: Message, test: (value: Json) => boolean): boolean {
  return message.role === "assistant" && message.calls.some((call) => test(call.arguments));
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

function advice(sft: unknown): string[] {
  return [
    "Set max_length=None: the default of 1,024 tokens cuts a long row off before its edit.",
    ...(sft === "trace"
      ? ["Set assistant_only_loss=True for SFT, or the model learns the observations too."]
      : []),
  ];
}

/** Conversational rows for TRL's SFT, DPO and KTO trainers. */
export const trl = trainerFormat({
  name: "trl",
  files: [SFT, DPO, KTO, STEPS, RECOVERY],
  rareFiles: [STEPS, RECOVERY],
  steps: stepwiseRows,
  holdsReasoning: true,
  usesDatasets: true,

  sideFiles: {
    "README.md": (files, options) => {
      const load = 'Load the folder by a config above, as in `load_dataset("this/folder", "sft")`.';
      const warning = '`load_dataset("json", ...)` changes dates and numbers in tool arguments.';
      return datasetReadme(files, columns(options), [load, warning, "", ...advice(options.sft)].join("\n"));
    },
  },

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
      ...advice(options.sft),
    ];
  },

  render(example) {
    if (hasImage(example)) return CANNOT.image;
    const tools = toolList(example.tools);
    // A last digit that is off does no harm in what the model only reads.
    const inPrompt = example.sft === "trace" ? isAlteredByDatasets : stopsDatasets;
    if (
      hasArguments(example.chosen, isAlteredByDatasets) ||
      example.prompt.some((message) => hasArguments(message, inPrompt)) ||
      stopsDatasets(tools)
    ) {
      return ALTERED;
    }
    const chat = new Chat(STYLE);
    const messages = example.prompt.map((message) => chat.add(message));
    const chosen = chat.alternative(example.chosen);
    const prompt = example.sft === "trace" ? undefined : Json.from(messages);
    const rest = { tools, ...example.tags };
    return {
      sft() {
        if (prompt) return { prompt, completion: [chosen], ...rest };
        return example.prompt.some(isContext) ? CANNOT.mask : { messages: [...messages, chosen], ...rest };
      },
      pair(rejected) {
        if (hasArguments(rejected, isAlteredByDatasets)) return ALTERED;
        return { prompt, chosen: [chosen], rejected: [chat.alternative(rejected)], ...rest };
      },
      labelled(turn, label) {
        if (hasArguments(turn, isAlteredByDatasets)) return ALTERED;
        return { prompt, completion: [chat.alternative(turn)], label, ...rest };
      },
    };
  },
});
