import { expect, test } from "vitest";
import {
  insertStep,
  isProposedEdit,
  makeProposal,
  parseTrace,
  proposalUse,
  proposalValue,
} from "../index.js";

const call = (id) => ({ name: "refund", arguments: { id } });
const trace = parseTrace({ id: "t", task: "Refund 7", steps: [{ action: call(1), observation: "done" }] });
const original = trace.steps[0].field("action").text;
const replace = { op: "replace", step: 0, field: "action", original, text: JSON.stringify(call(7)) };
const insert = insertStep(1, { thought: "Check.", action: call(8) });
const proposal = makeProposal({ trace, edits: [replace, insert], source: "like", reason: "why" });
const value = proposalValue(proposal);

test("a proposal's id depends on its trace and edits alone, and never changes", () => {
  const again = makeProposal({ trace, edits: [insert, replace], source: "model", reason: "", model: "m" });
  expect(again.id).toBe(proposal.id);
  expect(makeProposal({ trace, edits: [replace], source: "like", reason: "why" }).id).not.toBe(proposal.id);
  expect(proposal.id).toBe("8e7fd45ab5201513");
});

test("layout, results, reasons and a model that goes on are no change to a proposal", () => {
  const edits = [
    insertStep(1, { action: call(8), observation: "ok", thought: "Check." }),
    { ...replace, text: JSON.stringify(call(7), null, 4), reason: "mine" },
    { op: "replace", step: 0, field: "observation", original: "done", text: "refunded" },
    { ...insertStep(1, { action: "Done." }), writer: "model" },
  ];
  expect(proposalUse({ ...value, edits })).toBe("unchanged");
});

test("any other edit is a change, and the edits that stay are still the machine's", () => {
  const own = { ...replace, text: JSON.stringify(call(9)) };
  for (const edits of [[own, insert], [insert], [replace, insert, insert]])
    expect(proposalUse({ ...value, edits })).toBe("changed");
  expect([own, insert].map((edit) => isProposedEdit(edit, value.origin))).toEqual([false, true]);
  expect(proposalUse({ ...value, edits: [] })).toBe("discarded");
  expect(proposalUse({ edits: [own], origin: { prediction: "3" } })).toBe("unknown");
  expect(proposalUse({ edits: [own] })).toBeUndefined();
});
