import fc from "fast-check";
import { expect, test } from "vitest";
import { edited, plainSteps } from "../../../../../test/support/traces.js";
import { applyEdits } from "../../edit/apply-edits.js";
import { parseTrace } from "../parse-trace.js";
import { readReactText } from "./passages.js";

const NAMES = ["Question", "Thought", "Action", "Observation", "Final Answer"];
const keyOf = (name) => name.toLowerCase().replace(" ", "_");

/** The rules for when a label opens a passage, applied a line at a time and with no offsets. */
function reference(lines) {
  let [preamble, run] = [[], []];
  for (const line of lines) {
    const [last, beforeLast] = [run.at(-1), run.at(-2)];
    const action = beforeLast?.name === "Action" ? beforeLast : last?.name === "Action" ? last : undefined;
    const isFinished = /^finish\[/i.test(action?.body.join("\n").trim() ?? "");
    const isAnswered = last?.name === "Final Answer";
    const opens = {
      Question: !last || last.name === "Question" || isAnswered || isFinished,
      Thought: !isAnswered,
      Action: !isAnswered,
      Observation: last?.name === "Action" || last?.name === "Thought",
      "Final Answer": !isAnswered,
    }[line.name];
    if (opens && line.name === "Question")
      [preamble, run] = [[...preamble, ...run.flatMap(({ raw }) => raw)], []];
    if (opens) run.push({ name: line.name, body: [line.body], raw: [line.text] });
    else if (!last) preamble.push(line.text);
    else for (const list of [last.body, last.raw]) list.push(line.text);
  }
  const textOf = (found) => found?.body.join("\n").trim();
  const steps = [];
  run.forEach((passage, at) => {
    if (passage.name === "Question" || passage.name === "Final Answer") return;
    const before = NAMES.indexOf(run[at - 1]?.name);
    if (before < 1 || before >= NAMES.indexOf(passage.name)) steps.push({});
    steps.at(-1)[keyOf(passage.name)] = textOf(passage);
  });
  const [question, answer] = ["Question", "Final Answer"].map((wanted) =>
    textOf(run.find(({ name }) => name === wanted)),
  );
  return { preamble: preamble.join("\n").trim(), question, steps, answer };
}

const body = fc.constantFrom("", " ", " a", "b ", " Finish[c]", " 晴れ 🌞", " so Action: d", "\te: f");
const labelled = fc
  .tuple(
    fc.constantFrom(...NAMES, "Thought", "Action", "Observation"),
    fc.constantFrom("", "", " 0", " 1", " 12"),
    body,
  )
  .map(([name, number, rest]) => ({ name, body: rest, text: `${name}${number}:${rest}` }));
const unlabelled = fc
  .constantFrom("", "words", "Action Input: g", " Thought: h", "Thoughts: i", "Action x: j", "Observation")
  .map((text) => ({ text }));
const texts = fc.tuple(
  fc.array(fc.oneof({ arbitrary: labelled, weight: 3 }, unlabelled), { maxLength: 14, size: "max" }),
  fc.constantFrom("\n", "\r\n"),
);
const spelt = (lines, lineEnd) => lines.map(({ text }) => text).join(lineEnd);

test("any mix of labels is read as the reference reads it", () => {
  fc.assert(
    fc.property(texts, ([lines, lineEnd]) => {
      const text = spelt(lines, lineEnd);
      const run = readReactText(text);
      const textOf = (found) => found && text.slice(found.from, found.to).replaceAll("\r", "");
      expect({
        preamble: run.preamble.replaceAll("\r", ""),
        question: textOf(run.question),
        steps: run.steps.map((step) => Object.fromEntries(step.map((found) => [found.name, textOf(found)]))),
        answer: textOf(run.answer),
      }).toEqual(reference(lines));
    }),
    { numRuns: 3000 },
  );
});

test("an edit to one field changes that field alone, and its undoing gives the text back", () => {
  fc.assert(
    fc.property(texts, fc.nat(), ([lines, lineEnd], pick) => {
      const text = `Question: Go.${lineEnd}${spelt(
        lines.filter(({ name }) => name !== "Question"),
        lineEnd,
      )}`;
      const trace = parseTrace({ text }, { format: "react" });
      const places = trace.steps.flatMap(({ fields }, step) => fields.map((field) => [step, field]));
      fc.pre(places.length > 0);
      const [step, { name, text: original }] = places[pick % places.length];
      const edit = { op: "replace", step, field: name, original, text: "new" };
      const changed = edited(trace, edit);
      const expected = plainSteps(trace);
      expect(plainSteps(changed)).toEqual(expected.with(step, { ...expected[step], [name]: "new" }));
      expect(changed.finalAnswer?.text).toBe(trace.finalAnswer?.text);
      const undone = applyEdits(changed, [{ ...edit, original: "new", text: original }]);
      if (undone.ok && original !== "")
        expect(undone.trace.source.toJSON().text.replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { numRuns: 500 },
  );
});

test("LangChain's answer to a thought with no action is not the model's", () => {
  const text = "Question: Go.\nThought: Hm.\nObservation: Invalid Format\nThought: So.\nFinal Answer: Done.";
  expect(plainSteps(parseTrace({ text }))).toEqual([
    { thought: "Hm.", observation: "Invalid Format" },
    { thought: "So." },
  ]);
});

test.each([
  { input: "Go.", scratchpad: " I look.\nAction: a\nObservation: b\nThought: So.\nFinal Answer: c" },
  { text: "> Entering new AgentExecutor chain...\n I look.\nAction: a" },
])("a first thought with no label is not taken for the prompt: %j", (record) => {
  expect(() => parseTrace(record)).toThrow('Put "Thought:" before');
});
