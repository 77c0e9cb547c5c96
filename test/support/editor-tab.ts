import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.js";

export let browser;

/** Starts one `browser` for the tests of a file. */
export function useBrowser() {
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());
}

/** A page that is closed with the test, and fails it on an error or a breach of its security policy. */
export async function newTab(url, context = undefined) {
  context ??= await browser.newContext();
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url.href);
  return page;
}

export async function findings(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () =>
    (await window.axe.run()).violations.map(({ id, nodes }) => [id, nodes[0].html]),
  );
}

/** The address of `tracemend edit` at which the first trace that is still to do is open. */
export const firstTrace = (url) => new URL("#trace=todo", url);

export const traceTab = (url, context = undefined) => newTab(firstTrace(url), context);
