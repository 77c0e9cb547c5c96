import { resolve } from "node:path";
import { contentId, InputError, Json } from "@tracemend/core";
import { FORMAT_NAMES } from "@tracemend/rows";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import * as z from "zod";
import { type Project, STORE_HEADER } from "./protocol.js";
import { listRoutes } from "./routes/list-routes.js";
import { proposalRoutes } from "./routes/proposal-routes.js";
import { workRoutes } from "./routes/work-routes.js";
import { Runs } from "./runs.js";
import { type Site, traceAt } from "./site.js";

const MAX_SAVE_MEGABYTES = 64;
const SHELL =
  '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
  '<title>tracemend</title><link rel="icon" href="data:,">' +
  '<script type="module" src="/page.js"></script><body></body></html>';

/**
 * Any web page can make a browser call a loopback port. A name that was pointed at it shows in Host, and a
 * call from another site in Origin. The port is free, so that an SSH tunnel works.
 */
const ownPageOnly: MiddlewareHandler = async ({ req }, next) => {
  const [host = "", origin] = [req.header("host"), req.header("origin")];
  const originFits = origin === undefined ? req.method === "GET" : origin === `http://${host}`;
  if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(host) || !originFits) {
    throw new HTTPException(403, { message: "This server answers only its own page, on localhost." });
  }
  await next();
};

export function editServer(site: Site): Hono {
  const { title, annotator, options, store } = site;
  const { intent = "repair" } = options;
  const idOf = (path: string): string => contentId(Json.from([resolve(path), intent]));
  const [storeId, formerStoreId] = [idOf(store.path), idOf(site.formerStorePath)];
  const runs = new Runs(site.environment, (key) => traceAt(site, key));
  const [none, self] = [["'none'"], ["'self'"]];
  const policy = {
    defaultSrc: none,
    scriptSrc: self,
    connectSrc: self,
    // For the empty icon, without which Firefox asks for one that the policy forbids.
    imgSrc: ["data:"],
    baseUri: none,
    formAction: none,
    frameAncestors: none,
  };

  return new Hono()
    .use(
      secureHeaders({
        contentSecurityPolicy: policy,
        referrerPolicy: "same-origin",
        strictTransportSecurity: false,
      }),
    )
    .use(ownPageOnly)
    .use(async (context, next) => {
      context.header("cache-control", "no-store");
      if ((context.req.header(STORE_HEADER) ?? storeId) !== storeId) {
        // The page tries again after a 503, so it goes on once its own server is back.
        const message = "This address now serves another store or intent. Reload the page to work on that.";
        throw new HTTPException(503, { message });
      }
      await next();
    })
    .use(
      bodyLimit({
        maxSize: MAX_SAVE_MEGABYTES << 20,
        onError: (context) =>
          context.text(`One save may hold at most ${MAX_SAVE_MEGABYTES} MB of edits.`, 413),
      }),
    )
    .get("/", (context) => context.html(SHELL))
    .get("/page.js", (context) =>
      context.body(site.script, 200, { "content-type": "text/javascript; charset=utf-8" }),
    )
    .get("/api/project", (context) => {
      const formats = FORMAT_NAMES;
      const environment = site.environment && {
        canVerify: site.environment.canVerify,
        canReply: site.environment.canReply,
        hasModel: site.environment.continueRun !== undefined,
      };
      const project: Project = {
        title,
        annotator,
        options,
        formats,
        storeId,
        formerStoreId,
        environment,
        model: site.model?.name,
      };
      return context.json(project);
    })
    .route("/api", listRoutes(site))
    .route("/api", workRoutes(site, runs))
    .route("/api", proposalRoutes(site))
    .onError((error, context) => {
      if (error instanceof HTTPException) return error.getResponse();
      if (error instanceof z.ZodError) return context.text(z.prettifyError(error), 400);
      return context.text(
        error.message,
        error instanceof InputError || error instanceof SyntaxError ? 400 : 500,
      );
    });
}
