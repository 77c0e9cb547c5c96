// Prints made-up corrections for train.py, as a trajectory_corrections.json:
//   node examples/train-data.js train|test
// The agent pays in dollars where the tool wants cents. Nothing in the prompt says so, so a model can only
// learn it from the corrections. No payee, amount or wording of the test set is in the training set.

const SETS = {
  train: {
    payees: ["the bakery", "the florist", "the garage", "the library", "the dentist", "the gym"],
    amounts: [3, 7, 12, 18, 21, 26, 34, 39, 43, 48, 52, 57, 61, 66, 74, 79, 83, 88, 92, 97, 5, 15, 29, 71],
    wordings: [
      "Pay TO $N.",
      "Please send $N to TO.",
      "I owe TO N dollars. Settle it.",
      "Transfer N dollars to TO.",
    ],
  },
  test: {
    payees: ["the plumber", "the school", "the vet", "the tailor", "the museum"],
    amounts: [4, 9, 14, 23, 28, 32, 37, 45, 54, 59, 63, 68, 76, 81, 86, 95],
    wordings: ["Can you give TO $N?", "The bill from TO is N dollars.", "Wire $N over to TO today."],
  },
};

const name = process.argv[2];
if (!Object.hasOwn(SETS, name)) throw new Error("Usage: node train-data.js train|test");
const { payees, amounts, wordings } = SETS[name];

const records = amounts.map((amount, index) => {
  const to = payees[index % payees.length];
  const call = (sum) => ({ name: "pay", arguments: { to, amount: sum } });
  const task = wordings[index % wordings.length].replace("N", amount).replace("TO", to);
  const [wrong, right] = [call(amount), call(amount * 100)].map((action) => JSON.stringify(action));
  return {
    trace_id: `${name}-${index}`,
    annotator: "script",
    original_trace: { task, steps: [{ action: call(amount), observation: `Sent ${amount} cents.` }] },
    edits: [{ step_index: 0, field: "action", original_text: wrong, edited_text: right }],
  };
});
console.log(JSON.stringify({ records }));
