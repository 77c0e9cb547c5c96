import { once } from "node:events";
import { createServer, get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { tracemend } from "../support/command.js";
import { startProxy } from "../support/proxy.js";

/** The proxy before a server that does what a real one does only in some set-ups, or only when it fails. */
async function proxied(handle) {
  const server = createServer((request, response) => handle(request, response, target)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const target = `http://127.0.0.1:${server.address().port}`;
  const { origin, stop } = await startProxy(target);
  onTestFinished(() => (server.close(), stop()));
  return { origin, target, server };
}
const asPage = { headers: { accept: "text/html" } };

test("a server's own address becomes the proxy's in pages and redirects, and its cookies still fit", async () => {
  const { origin } = await proxied((request, response, target) => {
    if (request.url === "/")
      response.writeHead(302, {
        location: `${target}/projects`,
        "set-cookie": "a=1; Domain=example.com; Secure; Path=/",
      });
    else response.setHeader("content-type", "text/html");
    response.end(`<head></head>é "${target}/app.js"`);
  });
  const { headers } = await fetch(origin, { redirect: "manual" });
  expect([headers.get("location"), headers.get("set-cookie")]).toEqual([`${origin}/projects`, "a=1; Path=/"]);
  expect(await (await fetch(origin, asPage)).text()).toBe(
    `<head><script defer src="/tracemend-page.js"></script></head>é "${origin}/app.js"`,
  );
  expect(await (await fetch(`${origin}/data/upload/1/a.html`, asPage)).text()).not.toContain("script");
  expect(await (await fetch(`${origin}/tracemend-page.js`)).text()).toBe(
    tracemend(["label-studio", "script"]).stdout,
  );
});

test("only the proxy's own origin is vouched for, and only its own name is answered", async () => {
  const { origin, target } = await proxied((request, response) => response.end(request.headers.origin));
  const seen = async (from) => (await fetch(origin, { method: "POST", headers: { origin: from } })).text();
  expect([await seen(origin), await seen("http://example.com")]).toEqual([target, "http://example.com"]);
  const [response] = await once(get(origin, { headers: { host: "example.com" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("a download arrives as it is made, and one that breaks off does not pass for whole", async () => {
  let download;
  const { origin, server } = await proxied((_, response) => (download = response).write("[1,"));
  const reader = (await fetch(`${origin}/api/export`)).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe("[1,");
  download.destroy();
  await expect(reader.read()).rejects.toThrow();

  await once(server.close(), "close");
  const response = await fetch(origin);
  expect([response.status, await response.text()]).toEqual([502, expect.stringContaining("ECONNREFUSED")]);
});

test("a bad address or a port in use is refused", async () => {
  const { origin, target } = await proxied(() => {});
  const run = (...args) => tracemend(["label-studio", "proxy", ...args], { timeout: 20_000 });
  expect(run("--url", "localhost:8080")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("http://"),
  });
  expect(run("--url", target, "--port", new URL(origin).port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use"),
  });
});
