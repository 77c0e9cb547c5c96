// Made-up runs of a support agent for bench/workbench.js, as OpenAI messages of about 5 KB each.
import { once } from "node:events";
import { createWriteStream } from "node:fs";

const SYLLABLES =
  "ba con de el for ga hi in jo ka lo men no or pre qui re sta ti un ver wa ex yo zu th ough ment ly ing".split(
    " ",
  );
const COMMON = "the to and of a i you your for is in that with please order this can have on it".split(" ");
export const TOOLS = [
  "find_user",
  "get_order",
  "get_product",
  "list_orders",
  "search_stock",
  "refund_order",
  "cancel_order",
  "change_address",
];
const RUNS_PER_TASK = 8;

/** A seeded source of numbers from 0 to 1. */
export function randomNumbers(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** 30,000 words, the commonest first. */
const VOCABULARY = Array.from({ length: 30_000 }, (_, rank) => {
  let word = COMMON[rank] ?? "";
  if (!word) for (let rest = rank + 30; rest > 0; rest = Math.floor(rest / 30)) word += SYLLABLES[rest % 30];
  return word;
});

/** As in real text, a word's frequency falls with its rank. */
export const randomWord = (random) => VOCABULARY[Math.floor(VOCABULARY.length ** random()) - 1];

function madeRun(number, random) {
  const below = (limit) => Math.floor(random() * limit);
  const text = (words, source = random) => Array.from({ length: words }, () => randomWord(source)).join(" ");
  const task = Math.floor(number / RUNS_PER_TASK);
  const messages = [{ role: "user", content: text(30, randomNumbers(task * 7919)) }];
  for (let step = 0, steps = 3 + below(8); step < steps; step++) {
    const [id, order] = [`call_${below(1e9)}`, `#W${below(1e7)}`];
    const call = { name: TOOLS[below(TOOLS.length)], arguments: JSON.stringify({ order_id: order }) };
    const result = { order_id: order, price: below(1e5) / 100, note: text(40) };
    messages.push(
      { role: "assistant", content: text(20), tool_calls: [{ id, type: "function", function: call }] },
      {
        role: "tool",
        tool_call_id: id,
        content: random() < 0.05 ? "Error: no such order" : JSON.stringify(result),
      },
    );
  }
  messages.push({ role: "assistant", content: text(30) });
  const success = random() < 0.5;
  return {
    id: `run-${number}`,
    task_id: task,
    model: `model-${below(4)}`,
    success,
    reward: Number(success),
    messages,
  };
}

export async function writeLines(path, lines) {
  const file = createWriteStream(path);
  for await (const line of lines) if (!file.write(`${line}\n`)) await once(file, "drain");
  await once(file.end(), "close");
}

export function* madeRuns(count, seed) {
  const random = randomNumbers(seed);
  for (let number = 0; number < count; number++) yield JSON.stringify(madeRun(number, random));
}
