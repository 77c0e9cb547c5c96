import { Json } from "@tracemend/core";
import { DPO, type RowOptions, SFT } from "../rows/row-format.js";
import { CANNOT, Chat, type ChatStyle, hasImage, isContext, toolList } from "./chat.js";
import { type Columns, datasetReadme, filledFiles } from "./readme.js";
import { KTO, trainerFormat } from "./trainer.js";

// Templates join `content` to other text, which fails for null.
const STYLE: ChatStyle = { arguments: (call) => call.arguments, noText: "" };

function columns({ sft }: RowOptions): Record<string, Columns> {
  const [prompt, tools] = ["jsonList", "jsonList"] as const;
  return {
    sft: sft === "trace" ? { messages: prompt, tools } : { prompt, completion: prompt, tools },
    dpo: { prompt, chosen: prompt, rejected: prompt, tools },
    kto: { prompt, completion: prompt, label: "bool", tools },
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
  files: [SFT, DPO, KTO],
  holdsReasoning: true,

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
        const data = `load_dataset(${JSON.stringify(folder)}, "${config}", split="train")`;
        return `  ${config.toUpperCase()}Trainer(model, train_dataset=${data})`;
      }),
      ...advice(options.sft),
    ];
  },

  render(example) {
    if (hasImage(example)) return CANNOT.image;
    const chat = new Chat(STYLE);
    const messages = example.prompt.map((message) => chat.add(message));
    const chosen = chat.alternative(example.chosen);
    const prompt = example.sft === "trace" ? undefined : Json.from(messages);
    const rest = { tools: toolList(example.tools), ...example.tags };
    return {
      sft() {
        if (prompt) return { prompt, completion: [chosen], ...rest };
        return example.prompt.some(isContext) ? CANNOT.mask : { messages: [...messages, chosen], ...rest };
      },
      pair: (rejected) => ({ prompt, chosen: [chosen], rejected: [chat.alternative(rejected)], ...rest }),
      labelled: (turn, label) => ({ prompt, completion: [chat.alternative(turn)], label, ...rest }),
    };
  },
});
