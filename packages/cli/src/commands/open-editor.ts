import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { exportDataset } from "@tracemend/exporter";
import { inputFiles, isPotatoConfig, loadConfig, potatoProject, traceOptions } from "@tracemend/files";
import { EditInput, editServer, listen, openWorkbench } from "@tracemend/workbench";
import { exportSummary } from "../report/export-summary.js";
import { printResult } from "../report/print.js";
import { traceSummary } from "../report/trace-summary.js";
import { type DatasetFlags, readToolList, withCorrections } from "./dataset-flags.js";
import type { EditorEnvironment, EnvironmentFlags } from "./open-environment.js";

export interface EditFlags extends DatasetFlags, EnvironmentFlags {
  store?: string;
  out?: string;
  port?: number;
  annotator: string;
}

export interface Launch {
  inputs: readonly string[];
  /** What the default folders are named after. By default, the first file of traces. */
  name?: string;
  pageScript: URL;
}

/** Starts the server, which keeps the process alive. */
export async function serveEditor({ inputs, name, pageScript }: Launch, given: EditFlags): Promise<void> {
  const flags = { ...given, config: given.config ?? inputs.find(isPotatoConfig) };
  const config = await loadConfig(flags.config);
  const paths: string[] = [];
  for (const input of inputs)
    paths.push(...(isPotatoConfig(input) ? (await potatoProject(input)).dataFiles : [input]));
  // The index holds every trace, and `--where` narrows what is served from it.
  const input = await EditInput.open(paths, { ...traceOptions(config, flags), where: undefined }, pageScript);
  const title = name ?? basename(resolve(paths[0]!));
  const { annotator, where } = flags;
  const workbench = await openWorkbench(input, {
    title,
    path: name === undefined ? paths[0]! : `<${name}>`,
    store: flags.store,
    intent: config.options.intent,
    annotator,
    where,
  });
  const { store } = workbench.site;
  const { out = `${workbench.stem}-dataset` } = flags;

  let environment: EditorEnvironment | undefined;
  let server: Awaited<ReturnType<typeof listen>> | undefined;
  try {
    const tools = await readToolList(flags);
    const hasModel = (flags.model ?? flags.baseUrl) !== undefined;
    const model = hasModel ? (await import("./open-model.js")).openModel(flags) : undefined;
    if (flags.env !== undefined) {
      const { startEnvironment } = await import("./open-environment.js");
      environment = await startEnvironment(flags.env, flags, model?.client);
    }
    const app = editServer({
      ...workbench.site,
      title,
      annotator,
      options: config.options,
      tools: tools ?? environment?.tools,
      environment,
      model,
      script: await readFile(pageScript, "utf8"),
      async runExport(choice) {
        const { result, problems } = await withCorrections(
          await inputFiles([store.path]),
          // Work from a start with another `--where` must not leave the dataset.
          { ...flags, ...choice, where: undefined },
          (corrections, options) => exportDataset(corrections, { ...options, outDir: out }),
        );
        return { summary: exportSummary(result, problems, resolve(out)).join("\n") };
      },
    });
    server = await listen(app, flags.port);
    const { url } = server;
    const address = [
      ...(environment?.lines ?? []),
      `Saves go to ${store.path}.`,
      "",
      `Open ${url} in a browser. Ctrl-C stops the server.`,
    ];
    // A person can start on the first traces. A program gets one JSON value, which has the counts.
    const isEarly = !workbench.isRead && !flags.json;
    if (isEarly)
      printResult(false, {}, [...workbench.notes, ...address, "The list grows as the rest is read."]);
    const { totals, notes } = await workbench.read;
    const { data, lines } = traceSummary(totals);
    const summary = isEarly ? [...lines, ...notes] : [...lines, ...workbench.notes, ...notes, ...address];
    printResult(flags.json, { url, store: store.path, ...data }, summary);
  } catch (error) {
    workbench.stop();
    server?.close();
    await environment?.close();
    throw error;
  }
}
