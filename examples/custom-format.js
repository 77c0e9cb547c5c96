// Adds a trace format, and mends a record in it. usage: node examples/custom-format.js
import { addTraceFormat, applyEdits, Field, Json, parseTrace, patchJson, Step } from "tracemend/core";

const ROLES = {
  said: { name: "action", kind: "action", author: "model" },
  got: { name: "observation", kind: "observation", author: "environment" },
};
function readMove(move, at) {
  const keys = move.keys().filter((key) => Object.hasOwn(ROLES, key));
  return new Step(keys.map((key) => new Field(ROLES[key], move.get(key), ["moves", at, key])));
}

addTraceFormat({
  name: "moves",
  recognises: (record) => record.get("moves")?.type === "array" && record.get("goal") !== undefined,
  // Finds the prompt, steps and final answer of a record.
  view(record) {
    const task = new Field({ name: "user", kind: "prompt", author: "user" }, record.get("goal"), ["goal"]);
    const steps = record.get("moves").items().map(readMove);
    return { id: record.get("run")?.id, prompt: [task], task, steps, finalAnswer: undefined };
  },
  // Makes the fields of an inserted step.
  readStep(step) {
    const roles = Object.values(ROLES).filter(({ name }) => step.get(name));
    return new Step(roles.map((role) => new Field(role, step.get(role.name), [])));
  },
  // Writes a corrected trace back into its record.
  rebuild({ original, steps, removed }) {
    const patches = removed.map((index) => ({ op: "remove", path: ["moves", index] }));
    for (const { step, index, inserted, changed } of steps) {
      if (inserted) {
        const value = Json.from({ said: step.field("action")?.value, got: step.field("observation")?.value });
        patches.push({ op: "insert", path: ["moves", index], value });
      } else for (const { path, value } of changed) patches.push({ op: "set", path, value });
    }
    return patchJson(original.source, patches);
  },
});

const trace = parseTrace('{"run":7,"goal":"List the files.","moves":[{"said":"sl","got":"?","ms":1.0}]}');
const result = applyEdits(trace, [{ op: "replace", step: 0, field: "action", original: "sl", text: "ls" }]);
console.log(result.trace.source.toString());
// {"run":7,"goal":"List the files.","moves":[{"said":"ls","got":"?","ms":1.0}]}
