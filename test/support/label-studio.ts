import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pythonEnvironment } from "./python.js";

export const VERSION = process.env.LABEL_STUDIO_VERSION ?? "1.23.2";

const OWNER = { email: "owner@example.com", password: "only-for-tests", token: "0123456789abcdef".repeat(2) };

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

/** The `bin` folder of the Python environment that has this release, and its SDK. */
export function labelStudioEnvironment(version = VERSION) {
  // Older releases import pkg_resources without asking for it.
  const extras = Number(version.split(".")[1]) < 17 ? ["setuptools<81"] : [];
  return pythonEnvironment([`label-studio==${version}`, ...extras]);
}

/** The one folder in which the server at this address may keep a local storage. */
const storageOf = (url) => join(tmpdir(), `label-studio-storage-${new URL(url).port}`);

/** Starts a Community server on loopback with an empty database. The caller must `stop` it. */
export async function startLabelStudio({ version = VERSION } = {}) {
  // While working on a test, keep one of these servers running and name it here, to save the start.
  const running = process.env.TRACEMEND_TEST_SERVER;
  if (running) return { ...labelStudioAt(running), version, stop: async () => {} };
  const program = join(labelStudioEnvironment(version), "label-studio");
  const folder = mkdtempSync(join(tmpdir(), "label-studio-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  mkdirSync(storageOf(url), { recursive: true });
  // A pipe would fill up and stall the server while a test waits in spawnSync.
  const log = openSync(join(folder, "server.log"), "w");
  const hasLegacyFlag = Number(version.split(".")[1]) >= 18;
  const server = spawn(
    program,
    ["start", "--no-browser", "--internal-host", "127.0.0.1", "--port", `${port}`, "--data-dir", folder]
      .concat("--username", OWNER.email, "--password", OWNER.password, "--user-token", OWNER.token)
      .concat(hasLegacyFlag ? ["--enable-legacy-api-token"] : []),
    {
      cwd: folder,
      stdio: ["ignore", log, log],
      env: {
        ...process.env,
        LABEL_STUDIO_BASE_DATA_DIR: folder,
        LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN: "true",
        LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED: "true",
        LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT: storageOf(url),
        // By default the server sends no webhook to loopback, which is where the tests listen.
        SSRF_PROTECTION_ENABLED: "false",
        COLLECT_ANALYTICS: "false",
        LATEST_VERSION_CHECK: "false",
        SENTRY_DSN: "",
        FRONTEND_SENTRY_DSN: "",
      },
    },
  );
  closeSync(log);
  const exited = once(server, "exit");
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await exited;
    for (const path of [folder, storageOf(url)]) rmSync(path, { recursive: true, force: true });
  };

  const deadline = Date.now() + 480_000;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || Date.now() > deadline) {
      const output = readFileSync(join(folder, "server.log"), "utf8");
      await stop();
      throw new Error(`Label Studio ${version} did not start:\n${output.slice(-3000)}`);
    }
    await sleep(300);
  }
  return { ...labelStudioAt(url), version, stop };
}

/** What a test can do with a server that `startLabelStudio` started. */
export function labelStudioAt(url) {
  /** Text and bytes are sent as they are, so that big integers reach the server whole. */
  async function request(method, path, body?, user = OWNER) {
    const response = await fetch(url + path, {
      method,
      // A test that blocks in spawnSync would otherwise come back to a connection that the server has closed.
      headers: {
        authorization: `Token ${user.token}`,
        "content-type": "application/json",
        connection: "close",
      },
      body:
        typeof body === "string" || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text.slice(0, 2000)}`);
    return text;
  }
  const api = async (method, path, body?, user = OWNER) =>
    JSON.parse((await request(method, path, body, user)) || "null");

  /** Fills in the login or sign-up form, and gives the cookies of the session. */
  async function session(path, { email, password }) {
    const cookies = new Map<string, string>();
    const send = async (init = {}) => {
      const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
      const response = await fetch(url + path, { ...init, headers: { cookie }, redirect: "manual" });
      for (const line of response.headers.getSetCookie()) {
        const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
        cookies.set(name!, value!);
      }
      return { status: response.status, text: await response.text() };
    };
    const csrfmiddlewaretoken = /name="csrfmiddlewaretoken" value="(\w+)"/.exec((await send()).text)![1]!;
    const form = { csrfmiddlewaretoken, email, password, persist_session: "on", how_find_us: "Other" };
    const { status } = await send({ method: "POST", body: new URLSearchParams(form) });
    if (status !== 302) throw new Error(`${path} did not accept ${email}: ${status}`);
    return cookies;
  }

  return {
    url,
    storage: storageOf(url),
    owner: OWNER,
    request,
    api,

    /** Makes a project, imports the tasks (JSON text or values), and gives their ids in order. */
    async createProject(config, tasks?, settings = {}) {
      const { id } = await api("POST", "/api/projects", {
        title: "Traces",
        label_config: config,
        ...settings,
      });
      const imported = tasks && (await api("POST", `/api/projects/${id}/import?return_task_ids=true`, tasks));
      return { id, taskIds: imported?.task_ids ?? [] };
    },

    /** The text of the file that the Export button gives. */
    exportProject: (id, type = "JSON") => request("GET", `/api/projects/${id}/export?exportType=${type}`),

    /** Signs up another member of the organisation. */
    async addUser(email = `${randomUUID()}@example.com`) {
      const { token: invitation } = await api("GET", "/api/invite");
      const cookies = await session(`/user/signup/?token=${invitation}`, { ...OWNER, email });
      const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
      const response = await fetch(`${url}/api/current-user/token`, { headers: { cookie } });
      const user = { ...OWNER, email, token: (await response.json()).token };
      return { ...user, id: (await api("GET", "/api/current-user/whoami", undefined, user)).id };
    },

    /** A page in which `user` is logged in at `origin`, which may be a proxy. */
    async logIn(browser, { user = OWNER, origin = url, ...settings } = {}) {
      const context = await browser.newContext({
        baseURL: origin,
        viewport: { width: 1400, height: 1000 },
        ...settings,
      });
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      await page.goto("/user/login/");
      await page.fill("[name=email]", user.email);
      await page.fill("[name=password]", user.password);
      await page.press("[name=password]", "Enter");
      await page.waitForURL((target) => !target.pathname.startsWith("/user/"), { waitUntil: "commit" });
      return page;
    },
  };
}
