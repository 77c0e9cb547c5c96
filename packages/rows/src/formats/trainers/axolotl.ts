import { NOT_WRITTEN } from "@tracemend/core";
import type { Message, ModelMessage } from "../../messages/message.js";
import { DPO, RECOVERY, SFT } from "../../row.js";
import {
  callArgumentText,
  Chat,
  type ChatStyle,
  functionTools,
  hasImage,
  hasRawArguments,
  isContext,
} from "../chat.js";
import type { FileSummary } from "../row-format.js";
import type { Spelling } from "./prompts.js";
import { type Columns, datasetReadme, filledFiles, hasDev } from "./readme.js";
import { trainerFormat } from "./trainer.js";

// Axolotl drops every null from a row before it reads it, but parses arguments and tools that are strings.
const STYLE: ChatStyle = { arguments: callArgumentText, noText: "" };

/** The prompt of an SFT row, in which these messages are learned. */
const marked =
  (isLearned: (message: Message) => boolean): Spelling<never> =>
  (messages, before) => {
    const chat = new Chat(STYLE, before);
    return messages.map((message) => Object.assign(chat.add(message), { train: isLearned(message) }));
  };

const UNLEARNED = marked(() => false);
const LEARNED = marked((message) => message.role === "assistant" && !isContext(message));
const TEXTS: Spelling<never> = (messages) =>
  messages.map(({ role, text }) => ({ role, content: text ?? "" }));

const COLUMNS: Record<string, Columns> = {
  sft: { messages: "jsonList", tools: "string" },
  recovery: { messages: "jsonList", tools: "string", recovered_by: "string" },
  dpo: { messages: "jsonList", chosen: "json", rejected: "json" },
};

const SETTINGS: Record<string, string[]> = {
  sft: ["name: sft", "type: chat_template", "field_messages: messages", "message_field_training: train"],
  dpo: [
    "type: chat_template.default",
    "field_messages: messages",
    "field_chosen: chosen",
    "field_rejected: rejected",
  ],
};

const ADVICE = "Raise sequence_len to fit the longest row: Axolotl drops the longer ones.";

function configBlock(config: string, files: Record<string, FileSummary>): string {
  if (!filledFiles(files).some((file) => file.config === config))
    return `# This export has no ${config} rows.\n`;
  const list = (key: string, split: string): string[] => [
    `${key}:`,
    "  - path: .",
    ...[`split: ${split}`, ...SETTINGS[config]!].map((line) => `    ${line}`),
  ];
  return [
    "# Copy this into your Axolotl config, with the folder of this file as the path.",
    ...(config === "dpo" ? ["rl: dpo"] : []),
    ...list("datasets", "train"),
    ...(hasDev(files, config) ? list("test_datasets", "dev") : []),
    "",
  ].join("\n");
}

const hasCalls = (message: Message): boolean => message.role === "assistant" && message.calls.length > 0;

// Axolotl looks for the text in what the template made of it, and some templates trim it.
const pairText = ({ text }: ModelMessage): string => text?.string!.trim() ?? "";

/** Words that templates put before a first answer: roles, a default system prompt, the date, Axolotl's stand-in. */
const OPENING = [
  "<|begin_of_text|><|im_start|><|im_end|><|start_header_id|><|end_header_id|><|eot_id|><bos><start_of_turn>",
  "<end_of_turn>[INST][/INST]<think> system user assistant model System User Assistant [[dummy_message]]",
  "You are Qwen, created by Alibaba Cloud. You are a helpful assistant. You are a helpful AI assistant named",
  "Cutting Knowledge Date: Today Date: January February March April May June July August September October November December",
].join(" ");

// Axolotl renders a side after a dummy question, and learns from the first place where the side's text occurs. For "A"
// that is in "Alibaba", and for text that the template reformats it is nowhere.
const isMisplaced = (text: string): boolean =>
  OPENING.includes(text) || /^\d{1,4}$/.test(text) || text.includes("</think>");

/** Rows for Axolotl's `chat_template` strategies. */
export const axolotl = trainerFormat({
  name: "axolotl",
  files: [SFT, DPO, RECOVERY],
  rareFiles: [RECOVERY],
  holdsReasoning: true,
  masksTurns: true,
  usesDatasets: true,

  sideFiles: {
    "README.md": (files) =>
      datasetReadme(
        files,
        COLUMNS,
        `axolotl-sft.yaml and axolotl-dpo.yaml hold the block for a config.\n${ADVICE}`,
        // A DPO dataset in its config has no `name`, so the pairs are what the folder loads as.
        "dpo",
      ),
    "axolotl-sft.yaml": (files) => configBlock("sft", files),
    "axolotl-dpo.yaml": (files) => configBlock("dpo", files),
  },

  nextSteps({ files }, folder) {
    const configs = filledFiles(files).map(({ config }) => config);
    const blocks = new Set(
      configs.filter((config) => config !== "recovery").map((config) => `axolotl-${config}.yaml`),
    );
    const path = JSON.stringify(folder);
    return [
      `To train with Axolotl, copy ${[...blocks].join(" or ")} into its config, with path: ${path}.`,
      ...(configs.includes("recovery")
        ? ["The recovery rows load as the SFT rows do, with name: recovery."]
        : []),
      ADVICE,
    ];
  },

  render(example, prompts) {
    if (hasImage(example)) return NOT_WRITTEN.image;
    const { prompt, chosen, tags } = example;
    return {
      sft() {
        if (prompt.some(hasRawArguments)) return NOT_WRITTEN.raw_arguments;
        const history = prompts.spell(prompt, example.sft === "trace" ? LEARNED : UNLEARNED);
        const messages = [...history, { ...new Chat(STYLE, prompt).alternative(chosen), train: true }];
        return { messages, tools: functionTools(example.tools).toString(), ...tags };
      },
      // Its DPO strategy keeps the role and the content of a message, and nothing else.
      pair(rejected) {
        if ([...prompt, chosen, rejected].some(hasCalls)) return NOT_WRITTEN.axolotl_call;
        const [good, bad] = [pairText(chosen), pairText(rejected)];
        if (good === bad || !good || !bad) return NOT_WRITTEN.axolotl_equal_sides;
        if (isMisplaced(good) || isMisplaced(bad)) return NOT_WRITTEN.axolotl_misplaced_side;
        return {
          messages: prompts.spell(prompt, TEXTS),
          chosen: { role: "assistant", content: good },
          rejected: { role: "assistant", content: bad },
          ...tags,
        };
      },
    };
  },
});
