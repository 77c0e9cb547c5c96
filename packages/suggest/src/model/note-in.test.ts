import { makeProposal, parseTrace, proposalValue } from "@tracemend/core";
import { expect, test } from "vitest";
import { noteIn } from "./note-in.js";

test("the reason of an accepted proposal is no person's note, but one that they wrote over it is", () => {
  const trace = parseTrace({ id: "a", task: "List.", steps: ["rm x", "ls"] });
  const edit = { op: "delete", step: 0, reason: "Nobody asked for it." };
  const value = proposalValue(makeProposal({ trace, edits: [edit], source: "model", reason: edit.reason }));
  const accepted = { trace, annotator: "A", ...value };
  expect(noteIn(accepted)).toBeUndefined();
  const reworded = { ...accepted, edits: [{ ...edit, reason: "Ask first." }] };
  expect(noteIn(reworded)).toEqual({ note: "Ask first.", step: 0 });
});
