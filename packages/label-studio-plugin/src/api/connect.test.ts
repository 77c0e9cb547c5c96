import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import {
  LEGACY_TOKEN,
  onCall,
  PERSONAL_TOKEN,
  startStub,
} from "../../../../test/support/label-studio-stub.js";
import { connectLabelStudio } from "./connect.js";

const LIST = "GET /projects/";
const client = ({ url }, options = {}) =>
  connectLabelStudio({ url, token: LEGACY_TOKEN, retryDelayMs: 1, ...options });
const list = (stub, options?) => client(stub, options).request("GET", "/api/projects/");
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe("tokens", () => {
  it("exchanges a personal token once, and again when the access token has expired", async () => {
    const stub = await startStub();
    const server = client(stub, { token: `${PERSONAL_TOKEN}\r\n` });
    await server.request("GET", "/api/projects/");
    await server.request("GET", "/api/projects/");
    expect(stub.calls("POST /token/refresh/")).toHaveLength(1);
    stub.accessToken = "expired";
    await server.request("POST", "/api/projects/", { body: { title: "Once" } });
    expect(stub.calls("POST /token/refresh/")).toHaveLength(2);
    expect(stub.projects).toHaveLength(1);
  });

  it("sends a write again if only the refresh before it failed", async () => {
    const stub = await startStub();
    stub.fault = onCall("POST /token/refresh/", ({ answer }) => answer(429));
    await client(stub, { token: PERSONAL_TOKEN }).request("POST", "/api/projects/", { body: {} });
    expect(stub.projects).toHaveLength(1);
  });

  it.each([LEGACY_TOKEN, PERSONAL_TOKEN])("keeps the token out of errors and logs (%#)", async (token) => {
    const stub = await startStub();
    stub.fault = ({ answer, authorization, body }) =>
      answer(400, { detail: `${"x".repeat(370)} ${authorization ?? body.refresh}` });
    const error = await failureOf(list(stub, { token }));
    expect(error.message).toContain("<token>");
    expect(inspect([error, client(stub, { token })], { depth: 9, showHidden: true })).not.toContain(
      token.slice(0, 12),
    );
  });

  it.each([LEGACY_TOKEN, PERSONAL_TOKEN])("follows no redirect (%#)", async (token) => {
    const [stub, other] = [await startStub(), await startStub()];
    stub.fault = ({ answer }) => answer(307, "", { location: `${other.url}/api/?key=${token}` });
    expect((await failureOf(list(stub, { token }))).message).toContain(`redirects to ${other.url}/api/,`);
    expect(other.requests).toEqual([]);
  });

  it("refuses a bad URL or token without repeating it", async () => {
    const { url } = await startStub();
    for (const options of [
      { url: "secret" },
      { url: url.replace("//", "//me:secret@") },
      { token: "sec\nret" },
    ]) {
      expect(() => client({ url }, options)).toThrow(/^Label Studio's (?![^]*sec\s?ret)/);
    }
  });
});

describe("failures", () => {
  it.each([
    [
      401,
      "Authentication token no longer valid: legacy token authentication has been disabled",
      "turned off",
    ],
    [401, "Invalid token.", "token was not accepted"],
    [403, "No.", "may not do this"],
    [404, "Not found.", "path prefix"],
  ])("explains %i (%s) and does not retry", async (status, detail, words) => {
    const stub = await startStub();
    stub.fault = ({ answer }) => answer(status, { detail });
    expect(await failureOf(list(stub))).toMatchObject({ status, message: expect.stringContaining(words) });
    expect(stub.requests).toHaveLength(1);
  });

  it.each([
    ["a 429", ({ answer }) => answer(429)],
    ["a 502 in HTML", ({ answer }) => answer(502, "<html>")],
    ["a dropped connection", ({ drop }) => drop()],
    ["an answer that is cut off", ({ answer }) => answer(200, '{"results": [')],
    ["an answer that stalls", ({ response }) => response.writeHead(200).write("{")],
  ])("retries after %s", async (_, fault) => {
    const stub = await startStub();
    stub.fault = onCall(LIST, fault, 2);
    expect((await list(stub, { timeoutMs: 1000 })).get("results")?.type).toBe("array");
  });

  it.each([
    ["seconds", { "retry-after": "1" }],
    [
      "a date on another clock",
      { date: "Mon, 01 Jan 2001 00:00:00 GMT", "retry-after": "Mon, 01 Jan 2001 00:00:01 GMT" },
    ],
  ])("honours Retry-After as %s", async (_, headers) => {
    const stub = await startStub();
    stub.fault = onCall(LIST, ({ answer }) => answer(429, "", headers));
    await list(stub);
    expect(stub.requests[1].time - stub.requests[0].time).toBeGreaterThan(990);
  });

  it("gives up after its retries, and at once if asked to wait for a day", async () => {
    const stub = await startStub();
    stub.fault = ({ answer }) => answer(503);
    await expect(list(stub, { retries: 3 })).rejects.toThrow("the server failed");
    stub.fault = ({ answer }) => answer(429, "", { "retry-after": "86400" });
    await expect(list(stub)).rejects.toThrow("limits the rate");
    expect(stub.requests).toHaveLength(5);
  });

  it("does not repeat a POST that may have arrived", async () => {
    const stub = await startStub();
    stub.fault = ({ drop }) => drop();
    await expect(client(stub).request("POST", "/api/projects/", { body: {} })).rejects.toThrow(
      "connection failed",
    );
    expect(stub.requests).toHaveLength(1);
  });

  it("ends a wait when its signal fires", async () => {
    const [stub, controller] = [await startStub(), new AbortController()];
    stub.fault = ({ answer }) => answer(429, "", { "retry-after": "600" });
    const onRetry = () => setTimeout(() => controller.abort("stop"));
    await expect(list(stub, { signal: controller.signal, onRetry })).rejects.toBe("stop");
  });

  it("names a login page for what it is", async () => {
    const stub = await startStub();
    stub.fault = ({ answer }) => answer(200, "<html>", { "content-type": "text/html" });
    await expect(list(stub)).rejects.toThrow("login page");
  });
});

it.each(["", "/", "/projects/3/data?tab=1"])("keeps a path prefix, given with '%s'", async (end) => {
  const stub = await startStub({ prefix: "/tools/ls" });
  const seen = [];
  await list({ url: stub.url + end }, { fetch: (url, init) => (seen.push(url), fetch(url, init)) });
  expect(seen).toEqual([`${stub.url}/api/projects/`]);
});
