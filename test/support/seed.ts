import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.TRACEMEND_SEED ?? 1), numRuns: 300 });
