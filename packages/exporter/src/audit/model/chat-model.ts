import { InputError, Json } from "@tracemend/core";
import type { ChatMessage } from "../conversation.js";
import { modelFile } from "./model-files.js";

/** What a trainer does to a row before the model sees it. */
export interface ChatModel {
  /** Throws if the chat template refuses the messages. */
  render(messages: readonly ChatMessage[], tools: unknown[] | undefined): string;
  countTokens(text: string): number;
}

/** Loads the chat template and the tokenizer, but no weights. */
export async function loadChatModel(model: string, signal?: AbortSignal): Promise<ChatModel> {
  const lacks = (what: string): InputError =>
    new InputError({
      file: model,
      cause: `found no ${what}.`,
      remedy: "Name the instruction-tuned model that you will train, or a folder made by save_pretrained.",
    });
  const json = async (name: string): Promise<Json> => {
    const value = Json.tryParse((await modelFile(model, name, signal)) ?? "");
    if (value?.type !== "object") throw lacks(`readable ${name}`);
    return value;
  };
  const config = await json("tokenizer_config.json");
  const listed = config.get("chat_template");
  const variant = (name: string): string | undefined =>
    listed
      ?.items()
      .find((item) => item.get("name")?.string === name)
      ?.get("template")?.string;
  const source = listed?.string ?? variant("default");
  // The file wins over the configuration's entry, as it does in transformers.
  const usual = (await modelFile(model, "chat_template.jinja", signal)) ?? source;
  if (usual === undefined) throw lacks("chat template");

  const [{ Template }, { Tokenizer }] = await Promise.all([
    import("@huggingface/jinja"),
    import("@huggingface/tokenizers"),
  ]);
  const vocabulary = await json("tokenizer.json");
  const specialTokens = Object.fromEntries(
    config
      .members()
      .filter(({ name }) => name.endsWith("_token"))
      .map(({ name, value }) => [name, (value.get("content") ?? value).string]),
  );
  try {
    const [plain, withTools] = [new Template(usual), new Template(variant("tool_use") ?? usual)];
    const tokenizer = new Tokenizer(vocabulary.toJSON() as object, config.toJSON() as object);
    return {
      render: (messages, tools) =>
        (tools ? withTools : plain).render({
          ...specialTokens,
          messages,
          tools: tools ?? null,
          add_generation_prompt: false,
        }),
      countTokens: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids.length,
    };
  } catch (error) {
    throw lacks(`chat template and tokenizer that can be read here (${(error as Error).message})`);
  }
}
