import {
  Agreement,
  type AgreementReport,
  type Fit,
  InputError,
  type Reading,
  unknownOption,
} from "@tracemend/core";
import { type Ranking, Rankings, withoutCredentials } from "@tracemend/exporter";
import { checkFolder } from "../check/check-folder.js";
import { datasetFiles } from "../check/dataset-files.js";
import { BenchmarkCheck, type BenchmarkItem } from "./benchmark.js";
import { ContradictionCheck } from "./contradictions.js";
import { duplicateFindings } from "./duplicates.js";
import { AUDIT_CHECKS, type Check, type Finding, isAdvice } from "./finding.js";
import { Inventory } from "./inventory.js";
import type { Lengths } from "./model/template-check.js";
import { DEFAULT_EMBEDDER, loadEmbedder } from "./semantic/embedder.js";
import { DEFAULT_SIMILARITY, ParaphraseCheck } from "./semantic/paraphrases.js";
import { VerifierCheck } from "./verifier.js";
import { VersionCheck } from "./versions.js";

export interface AuditOptions {
  /** The tasks of benchmarks that the dataset must not hold. */
  against?: readonly BenchmarkItem[] | undefined;
  /** Finds paraphrases: `true` for the default embedding model, or a model's id or folder. */
  semantic?: boolean | string | undefined;
  /** The cosine from which two prompts are paraphrases. */
  similarity?: number | undefined;
  /** The id or folder of the model whose chat template and tokenizer the rows are tried on. */
  model?: string | undefined;
  /** Regular expressions for the verifier's files, beside the usual ones. */
  verifierPatterns?: readonly string[] | undefined;
  /** Checks whose findings become notes, which do not fail the audit. */
  allow?: readonly Check[] | undefined;
  signal?: AbortSignal | undefined;
}

export interface Audit {
  format_version: 1;
  passed: boolean;
  /** The checks that ran. */
  checks: Check[];
  /** How many traces have an edit or a row. Only those are audited. */
  traces: number;
  /** By file, how many records or rows were read. */
  files: Record<string, number>;
  findings: Finding[];
  /** What is worth knowing and does not fail the audit. */
  notes: Finding[];
  agreement: AgreementReport;
  /** What the votes between runs say, by criterion; and the Bradley-Terry score of every run. */
  rankings: Ranking[];
  scores: Fit[];
  model?: { name: string; max_length: number; lengths: Record<string, Lengths> };
}

/** Reads an export, split or not, and reports what would make training on it or scoring with it mislead. */
export async function auditDataset(folder: string, options: AuditOptions = {}): Promise<Audit> {
  const { against = [], semantic, similarity = DEFAULT_SIMILARITY, model, allow = [], signal } = options;
  for (const check of allow) if (!AUDIT_CHECKS.includes(check)) throw unknownOption(check, AUDIT_CHECKS);
  if (!(similarity > 0 && similarity <= 1)) {
    throw new InputError({ cause: "the similarity is not above 0 and at most 1.", remedy: "Try 0.8." });
  }
  const exported = await checkFolder(folder);
  const files = await datasetFiles(folder, exported?.manifest);
  const hasRecords = files.some(({ holds }) => holds === "records");
  const embedder = semantic && (await loadEmbedder(semantic === true ? DEFAULT_EMBEDDER : semantic));
  const { SecretCheck } = await import("./secrets.js");
  const listeners = {
    secrets: new SecretCheck(),
    contradiction: hasRecords ? new ContradictionCheck(exported?.manifest.contradictions?.length) : undefined,
    benchmark: against.length > 0 ? new BenchmarkCheck(against) : undefined,
    paraphrase: embedder ? new ParaphraseCheck(embedder, similarity, against) : undefined,
    verifier: hasRecords ? new VerifierCheck(options.verifierPatterns ?? []) : undefined,
    versions: hasRecords ? new VersionCheck() : undefined,
    template:
      model === undefined
        ? undefined
        : await (
            await import("./model/template-check.js")
          ).TemplateCheck.open(model, exported?.manifest.options.format, signal),
  };
  const [agreement, rankings] = [new Agreement(), new Rankings()];
  const reading = (read: Reading): void => {
    agreement.add(read);
    if (read.kind === "comparison") rankings.add(read);
  };
  const inventory = new Inventory(
    [{ reading }, ...Object.values(listeners).flatMap((listener) => listener ?? [])],
    exported?.manifest.unedited_runs !== undefined,
  );
  for (const file of files) await inventory.read(file, signal);

  const prompts = inventory.prompts.clusters();
  const { contradiction, benchmark, paraphrase, verifier, versions, template } = listeners;
  const all = [
    ...(exported?.problems ?? []).map(({ file, cause, remedy }): Finding => {
      return { check: "integrity", kind: "changed", cause: `${file}: ${cause}`, remedy, subjects: [] };
    }),
    ...duplicateFindings(inventory, prompts),
    ...(contradiction?.findings() ?? []),
    ...(benchmark?.findings() ?? []),
    ...((await paraphrase?.findings(inventory.entries, prompts, signal)) ?? []),
    ...[verifier, versions, template, listeners.secrets].flatMap((listener) => listener?.findings() ?? []),
  ];
  const isSplit = files.some(({ split }) => split !== null);
  // Paraphrases on one side of a split are variety, not a leak.
  const isVariety = ({ kind }: Finding): boolean => isSplit && kind === "within_split";
  const fails = (finding: Finding): boolean =>
    !allow.includes(finding.check) && !isAdvice(finding) && !isVariety(finding);
  const ran = { integrity: exported, leak: isSplit, duplicate: true, contacts: hasRecords, ...listeners };
  const lengths = template?.lengths() ?? {};
  const longest = Math.max(0, ...Object.values(lengths).map((file) => file.longest));
  // The records of an export that kept one annotation of each trace no longer show how far the annotators agreed.
  const before = exported?.manifest.agreement;
  const scores = rankings.fits();
  const audit: Audit = {
    format_version: 1,
    passed: !all.some(fails),
    checks: AUDIT_CHECKS.filter((check) => ran[check]),
    traces: inventory.entries.filter(({ trains }) => trains).length,
    files: inventory.sizes,
    findings: all.filter(fails),
    notes: all.filter((finding) => !fails(finding)),
    agreement: {
      ...agreement.report(),
      ...(before && { edited_step: before.edited_step, labels: before.labels }),
    },
    rankings: rankings.report(scores),
    scores,
    ...(model !== undefined && { model: { name: model, max_length: longest, lengths } }),
  };
  // Findings quote traces.
  return JSON.parse(await withoutCredentials(JSON.stringify(audit))) as Audit;
}
