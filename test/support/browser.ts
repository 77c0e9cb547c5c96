import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

// Routing a page's requests would do this too, but turns its cache off, and Label Studio's script is large.
const LOOPBACK_ONLY = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** The browser in CHROMIUM, else the system's Chromium, else the one that Playwright installed. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? ["/usr/bin/chromium"].find(existsSync),
    args: LOOPBACK_ONLY,
  });
