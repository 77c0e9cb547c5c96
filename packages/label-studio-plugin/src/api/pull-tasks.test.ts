import { expect, it } from "vitest";
import { LEGACY_TOKEN, startStub } from "../../../../test/support/label-studio-stub.js";
import { connectLabelStudio } from "./connect.js";
import { pullTasks } from "./pull-tasks.js";

async function pull({ url }, options?) {
  const texts = [];
  for await (const task of pullTasks(connectLabelStudio({ url, token: LEGACY_TOKEN }), 1, options))
    texts.push(task.toString());
  return texts;
}

it("keeps the server's bytes, and users by their ids alone", async () => {
  const stub = await startStub();
  const data = String.raw`{"b":1.0,"2":12345678901234567890,"user":"caf\u00e9@example.com"}`;
  const user = '{"id":7,"first_name":"A","email":"a@example.com"}';
  const task = (completedBy, extra) =>
    `{"id":1,"data":${data},"annotations":[{"completed_by":${completedBy},"lead_time":2.0${extra}}],` +
    `"drafts":[{"id":3${extra.replace("created_username", "user")}}],"predictions":[{"model_version":"m@1.0"}]}`;
  const whole = task(user, ',"created_username":" a@example.com, 7"');
  stub.fault = ({ answer }) => answer(200, `{"total":1,"tasks":[${whole}]}`);
  expect(await pull(stub)).toEqual([task("7", "")]);
  expect(await pull(stub, { emails: true })).toEqual([whole]);
});

it("stops if the server ignores the filter, rather than repeat tasks", async () => {
  const stub = await startStub();
  stub.fault = ({ answer }) => answer(200, { total: 500, tasks: [{ id: 1 }, { id: 2 }] });
  await expect(pull(stub)).rejects.toThrow("not in the order of their ids");
});
