import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.js";
import { listedTraces, startEditor } from "../support/edit-server.js";
import { environmentFile, faultyFile, isRunning } from "../support/environments/set-up.js";
import { chatOf } from "../support/shop.js";

const UNEDITED = { edits: [], confirmed: [] };

function project() {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.json"), JSON.stringify([chatOf([["add", {}, "1"]])]));
  return cwd;
}

async function serve(flags) {
  const server = await startEditor(project(), ["runs.json", ...flags]);
  const [{ key }] = await listedTraces(server.url);
  const post = (path, body, headers = { origin: server.url.origin }) =>
    new Promise((resolve, reject) => {
      const answered = async (response) =>
        resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
      request(new URL(`api/${path}`, server.url), { method: "POST", headers }, answered)
        .on("error", reject)
        .end(JSON.stringify({ key, annotator: "a", ...body }));
    });
  return { ...server, post };
}

test("only the server's own page can run a call", async () => {
  const { path, logged } = faultyFile({ disposable: true });
  const { post, url } = await serve(["--env", path]);
  const body = { value: UNEDITED, request: {} };
  const host = `localhost.example:${url.port}`;
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://localhost:1" },
    { host, origin: `http://${host}` },
  ])
    for (const route of ["run", "continue"]) expect((await post(route, body, headers)).status).toBe(403);
  expect((await post("run", { ...body, request: { upTo: 3 } })).status).toBe(400);
  expect(logged("call")).toEqual([]);
  expect(JSON.parse((await post("run", body)).text).status).toBe("replayed");
  expect(logged("call")).toEqual(["add"]);
});

test("without --env nothing runs", async () => {
  const { post } = await serve([]);
  expect(await post("run", { value: UNEDITED, request: {} })).toMatchObject({
    status: 400,
    text: expect.stringContaining("--env"),
  });
});

test("a save with another verdict than the server gave is refused", async () => {
  const { path } = faultyFile({ disposable: true, env: { VERDICT: '{"reward": 0}' } });
  const { post } = await serve(["--env", path, "--auto-verify"]);
  const { report } = JSON.parse((await post("run", { value: UNEDITED, request: {} })).text);
  const save = async (replay) => (await post("save", { revision: 0, value: { ...UNEDITED, replay } })).status;
  expect(await save({ ...report, verdict: { passed: true, reward: 1 } })).toBe(400);
  expect(await save(report)).toBe(200);
});

test("the environment ends with the editor, and when the port is taken", async () => {
  const { path, logged } = faultyFile();
  const { url, kill } = await serve(["--env", path]);
  await expect(startEditor(project(), ["runs.json", "--env", path], url.port)).rejects.toThrow("in use");
  await kill();
  expect(logged("pid")).toHaveLength(2);
  await expect.poll(() => logged("pid").filter(isRunning), { timeout: 20_000 }).toEqual([]);
});

test("an environment that cannot be used is named at the start", async () => {
  const start = (...args) => startEditor(project(), args);
  const absent = environmentFile({ mcp: { command: "./no-such-server" } }).path;
  await expect(start("runs.json", "--env", absent)).rejects.toThrow("no-such-server");
  await expect(start("runs.json", "--env", "absent.yaml")).rejects.toThrow("absent.yaml");
  await expect(start("--env", absent)).rejects.toThrow("--env is given with no traces");
  await expect(start("runs.json", "--model", "m")).rejects.toThrow("--base-url");
  await expect(start("--model", "m")).rejects.toThrow("there is no default");
  await expect(start("runs.json", "--auto-verify")).rejects.toThrow("needs an environment");
});
