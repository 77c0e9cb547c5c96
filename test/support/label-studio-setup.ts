import type { TestProject } from "vitest/node";
import { startLabelStudio } from "./label-studio.js";

declare module "vitest" {
  interface ProvidedContext {
    labelStudioUrl: string;
  }
}

/** Starts the one server that all files of the suite use. A test makes projects and users of its own on it. */
export default async function setup(project: TestProject) {
  const { url, stop } = await startLabelStudio();
  project.provide("labelStudioUrl", url);
  return stop;
}
