// Has the Vercel AI SDK play the episode, and prints its messages. See README.md.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";

const model = createOpenAICompatible({ name: "stub", baseURL: `${process.env.STUB_URL}/v1` })("stub");
const tools = {
  get_weather: tool({
    inputSchema: z.object({ city: z.string() }),
    execute: ({ city }) => (city === "Lisbon" ? "Sunny, 24 C" : "Rain, 17 C"),
  }),
  book_train: tool({
    inputSchema: z.object({ to: z.string(), seats: z.number() }),
    execute: () => ({ booked: "LX-204" }),
  }),
};
const system = "You plan day trips.";
const task = [
  { type: "text", text: "Which is sunnier today, Lisbon or Porto?" },
  { type: "image", image: "iVBORw0KGgo=", mediaType: "image/png" },
];

const messages = [];
for (const content of [task, "Yes, two seats."]) {
  messages.push({ role: "user", content });
  const { response } = await generateText({ model, system, messages, tools, stopWhen: stepCountIs(5) });
  messages.push(...response.messages);
}
console.log(JSON.stringify({ system, messages }));
