// Streams a Label Studio export into training files. usage: node examples/library.js [export.json] [out]
import { createReadStream } from "node:fs";
import { readRecords } from "tracemend/core";
import { exportDataset } from "tracemend/exporter";
import { fromLabelStudioTask } from "tracemend/label-studio-plugin";

const [input = new URL("export.json", import.meta.url), outDir = "out"] = process.argv.slice(2);

async function* corrections() {
  for await (const { value } of readRecords(createReadStream(input))) yield* fromLabelStudioTask(value);
}

const { counts } = await exportDataset(corrections(), { outDir });
console.log(counts);
