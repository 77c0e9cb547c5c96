import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

/** The browser in CHROMIUM, else the system's Chromium, else the one that Playwright installed. */
export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? ["/usr/bin/chromium"].find(existsSync) });
