import { joinTexts, Json, NOT_WRITTEN, type NotWrittenReason } from "@tracemend/core";
import { type Message, type ModelMessage, separated } from "../../messages/message.js";
import { DPO, SFT } from "../../row.js";
import { functionTools, hasImage, hasRawArguments, isContext } from "../chat.js";
import type { Spelling } from "./prompts.js";
import { filledFiles, hasDev, type RowFile } from "./readme.js";
import { trainerFormat } from "./trainer.js";

interface ShareGptMessage {
  from: "human" | "observation" | "gpt" | "function_call";
  value: Json;
}

/** LLaMA-Factory's own converter joins the results of parallel calls so. */
const NEXT_RESULT = "\n</tool_response>\n<tool_response>\n";

function turnEntry({ reasoning, text, calls }: ModelMessage): ShareGptMessage {
  const parts = [...(reasoning ? ["<think>\n", reasoning, "\n</think>\n\n"] : []), ...(text ? [text] : [])];
  if (calls.length === 0) return { from: "gpt", value: joinTexts(parts) };
  // It finds calls and thoughts by their tags before it parses the JSON, so the JSON must show none.
  const json = Json.from(calls.length === 1 ? calls[0] : calls)
    .toString()
    .replace(/<(?=\/?(tool_call|think)>)/g, "\\u003c");
  const spelt = parts.length === 0 ? json : `${text ? "\n" : ""}<tool_call>${json}</tool_call>`;
  return { from: "function_call", value: joinTexts([...parts, spelt]) };
}

function faultIn(message: Message): NotWrittenReason | undefined {
  if (message.role !== "assistant" || message.calls.length === 0) return undefined;
  if (hasRawArguments(message)) return NOT_WRITTEN.raw_arguments;
  const hasTag = [message.reasoning, message.text].some((text) => text?.string!.includes("<tool_call>"));
  return hasTag ? NOT_WRITTEN.call_tag_in_text : undefined;
}

// Its loader guesses each column's type anew for every block of a file, and takes no types from us.
function isBareDate({ reasoning, text, calls }: ModelMessage): boolean {
  return !reasoning && calls.length === 0 && /^\d{4}-\d\d-\d\d([T ][\d:.+Z-]+)?$/.test(text?.string ?? "");
}

/** The messages behind the system prompt as alternating inputs and model turns, ending with an input. */
const alternating: Spelling = (messages, before) => {
  const fault = messages.map(faultIn).find(Boolean);
  if (fault) return fault;
  const entries: ShareGptMessage[] = [];
  const isModelsTurn = (): boolean => entries.length % 2 === (before.length > 0 ? 0 : 1);
  for (let at = before.length > 0 ? 0 : systemLength(messages); at < messages.length;) {
    const message = messages[at]!;
    if (message.role === "system" || (message.role === "assistant") !== isModelsTurn())
      return NOT_WRITTEN.roles_not_alternating;
    if (message.role === "assistant") {
      entries.push(turnEntry(message));
      at++;
      continue;
    }
    const texts: Json[] = [];
    while (messages[at]?.role === message.role) texts.push(messages[at++]!.text!);
    const [from, separator] =
      message.role === "tool" ? (["observation", NEXT_RESULT] as const) : (["human", "\n\n"] as const);
    entries.push({ from, value: separated(texts, separator)! });
  }
  return isModelsTurn() ? entries : NOT_WRITTEN.roles_not_alternating;
};

function systemLength(messages: readonly Message[]): number {
  const length = messages.findIndex(({ role }) => role !== "system");
  return length < 0 ? messages.length : length;
}

const datasetName = ({ config, split }: RowFile): string =>
  `tracemend_${config}${split === "train" ? "" : `_${split}`}`;

function datasetEntry({ path, config }: RowFile): object {
  const columns = { messages: "conversations", system: "system", tools: "tools" };
  const entry = { file_name: path, formatting: "sharegpt", columns };
  if (config === "sft") return entry;
  return { ...entry, ranking: true, columns: { ...columns, chosen: "chosen", rejected: "rejected" } };
}

/** ShareGPT rows as LLaMA-Factory's loader keeps them. */
export const llamaFactory = trainerFormat({
  name: "llama-factory",
  files: [SFT, DPO],
  holdsReasoning: true,
  masksTurns: false,
  usesDatasets: true,

  sideFiles: {
    "dataset_info.json": (files) => {
      const entries = filledFiles(files).map((file) => [datasetName(file), datasetEntry(file)]);
      return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
    },
  },

  nextSteps: ({ files, options }, folder) => [
    `To train with LLaMA-Factory, put dataset_dir: ${JSON.stringify(folder)} in its config, and one of:`,
    ...filledFiles(files)
      .filter(({ split }) => split === "train")
      .map((file) => {
        const mask = file.config === "sft" && options.sft === "edit" ? ", mask_history: true" : "";
        const dev = hasDev(files, file.config)
          ? `, eval_dataset: ${datasetName({ ...file, split: "dev" })}`
          : "";
        return `  stage: ${file.config}, dataset: ${datasetName(file)}${dev}${mask}`;
      }),
    "Raise cutoff_len: the default of 2,048 tokens cuts a long row off before its edit.",
  ],

  render(example, prompts) {
    const { prompt } = example;
    const fault = hasImage(example) ? NOT_WRITTEN.image : faultIn(example.chosen);
    const conversations =
      fault ?? (prompt.length > 0 ? prompts.spell(prompt, alternating) : NOT_WRITTEN.roles_not_alternating);
    if (typeof conversations === "string") return conversations;
    const systems = prompt.slice(0, systemLength(prompt)).map(({ text }) => text!);
    const tools = example.tools.length > 0 ? functionTools(example.tools).toString() : "";
    const rest = { system: separated(systems, "\n\n") ?? "", tools, ...example.tags };
    const chosen = turnEntry(example.chosen);
    return {
      // Unless the config says otherwise, it learns every turn of a conversation.
      sft: () =>
        prompt.some(isContext)
          ? NOT_WRITTEN.mask_unsupported
          : { conversations: [...conversations, chosen], ...rest },
      pair(rejected) {
        if (isBareDate(example.chosen) || isBareDate(rejected)) return NOT_WRITTEN.bare_date;
        return faultIn(rejected) ?? { conversations, chosen, rejected: turnEntry(rejected), ...rest };
      },
    };
  },
});
