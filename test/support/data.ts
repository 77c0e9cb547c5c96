import { join } from "node:path";

/** The folder of real exports and public traces. Tests that need it are skipped when it is not set. */
export const dataFolder = process.env.TRACEMEND_TEST_DATA;

export const dataFile = (...parts) => join(dataFolder ?? "", ...parts);
