import { NOT_WRITTEN } from "@tracemend/core";
import type { Message, ModelMessage } from "../../messages/message.js";
import { DPO, RECOVERY, SFT } from "../../row.js";
import { API_STYLE, apiMessages, offerOf } from "../chat-request.js";
import { Chat, hasImage, isContext } from "../chat.js";
import type { Spelling } from "./prompts.js";
import { filledFiles, hasDev } from "./readme.js";
import { trainerFormat } from "./trainer.js";

const hasStrayImage = ({ role, images }: Message): boolean => role !== "user" && images !== undefined;

/** A prompt whose turns have this weight, if any. */
const weighted =
  (weightOf: (turn: ModelMessage) => number | undefined): Spelling<never> =>
  (messages, before) =>
    apiMessages(new Chat(API_STYLE, before), messages).map((spelt, at) => {
      const message = messages[at]!;
      return message.role === "assistant" ? Object.assign(spelt, { weight: weightOf(message) }) : spelt;
    });

const UNWEIGHTED = weighted(() => undefined);
const UNLEARNED = weighted(() => 0);
const LEARNED = weighted((turn) => Number(!isContext(turn)));

/** Files for OpenAI's fine-tuning API. It documents no other keys, so rows carry no tags. */
export const openAi = trainerFormat({
  name: "openai",
  files: [SFT, DPO, RECOVERY],
  rareFiles: [RECOVERY],
  holdsReasoning: false,
  masksTurns: true,
  usesDatasets: false,

  nextSteps: ({ files }, folder) => [
    'Upload a file with the purpose "fine-tune", then create a job with its method:',
    ...filledFiles(files)
      .filter(({ split }) => split === "train")
      .map(({ path, config }) => {
        // The editor's preview loads this file in a browser, which has no node:path.
        const inFolder = (file: string): string => `${folder.replace(/\/$/, "")}/${file}`;
        const devFile = inFolder(path.replace(/^train/, "dev"));
        const dev = hasDev(files, config) ? `  validation_file: ${devFile}` : "";
        return `  ${inFolder(path)}  {"type": "${config === "dpo" ? config : "supervised"}"}${dev}`;
      }),
  ],

  render(example, prompts) {
    const { prompt, chosen } = example;
    if (prompt.some(hasStrayImage) || chosen.images) return NOT_WRITTEN.misplaced_image;
    const chat = new Chat(API_STYLE, prompt);
    const offer = offerOf(example.tools, [...prompt, chosen]);
    const preferred = chat.alternative(chosen);
    return {
      sft() {
        const history = prompts.spell(prompt, example.sft === "trace" ? LEARNED : UNLEARNED);
        return { messages: [...history, { ...preferred, weight: 1 }], ...offer };
      },
      pair(rejected) {
        if (hasImage(example)) return NOT_WRITTEN.image;
        const input = { messages: prompts.spell(prompt, UNWEIGHTED), ...offer };
        return { input, preferred_output: [preferred], non_preferred_output: [chat.alternative(rejected)] };
      },
    };
  },
});
