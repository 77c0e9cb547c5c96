import { remembered } from "../../text/remembered.js";

/** Keys that many logs have, and whose text the model neither saw nor wrote. Case and separators do not count. */
const KINDS = [
  // Who speaks, and what kind of entry it is.
  /^(role|from|source|type|object|name|toolname|agent|sender|phase|format|detail|m(edia|ime)type)$/,
  // Which entry it is, and when it was written.
  /timestamp$|^(id|uuid|time|date|created|version|eventname|genaisystem)$/,
  // How the call was made, and how it went.
  /^(model(name)?|provider|status|level|(finish|stop)reason|stopsequence|usage|metrics|logprobs|cachecontrol|caller)$/,
  // What a provider hands back to itself.
  /signature$|^(encryptedcontent|protecteddata|provider(options|specificfields))$/,
  // The application's own notes.
  /metadata$|^(extras?|tags|artifact)$/,
  // The sources of a text, and parsed or streamed copies of it.
  /^(annotations|citations|parsed(arguments)?|toolcallchunks|partialjson)$/,
];

const ID_OR_TIME = /(_(ids?|at|time)|[a-z](Ids?|ID|At|Time))$/;

export const isMetadataKey = remembered((key): boolean => {
  const bare = key.replace(/[_.-]/g, "").toLowerCase();
  return ID_OR_TIME.test(key) || KINDS.some((kind) => kind.test(bare));
});

/** Keys beside the messages that are read elsewhere, or that say how a call was set up or a run was judged. */
export const ENVELOPE_KEYS: readonly string[] = [
  ...["tools", "functions", "tool_choice", "response_format", "output_text", "headers", "stop"],
  ...[
    "info",
    "ending",
    "ending_reason",
    "initial_state",
    "replay",
    "reward_components",
    "licence",
    "license",
  ],
  ...["goal", "expected_actions", "expected_outputs"],
  ...["environment", "tool_schema", "tokenizer", "verifier", "policy"].map((part) => `${part}_version`),
];
