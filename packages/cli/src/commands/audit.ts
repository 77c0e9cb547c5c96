import { parseWith } from "@tracemend/core";
import { inputFiles, loadConfig, readBenchmarks, refuseListed } from "@tracemend/files";
import { AUDIT_CHECKS, auditDataset, type AuditOptions } from "@tracemend/reports";
import { type Command, Option } from "commander";
import * as z from "zod";
import { EXIT } from "../exit-codes.js";
import { auditSummary } from "../report/audit-summary.js";
import { warnPassedOver } from "../report/passed-over-summary.js";
import { printResult } from "../report/print.js";
import { repeatable } from "./flag-values.js";

export interface AuditFlags extends Pick<AuditOptions, "semantic" | "similarity" | "model" | "allow"> {
  against?: string[];
  againstKey?: string;
  verifierPattern?: string[];
  config?: string;
  json?: boolean;
}

/** The flags that choose an audit's checks. */
export function withAuditFlags(command: Command): Command {
  return command
    .option(
      "--against <file>",
      "a benchmark whose tasks must not be in the dataset: JSON, JSON Lines, CSV, or a .txt with one task per line; repeatable",
      repeatable,
    )
    .option(
      "--against-key <key>",
      "the key of a benchmark's task text (default: prompt, question, problem_statement or the like)",
    )
    .option("--semantic [model]", "also find paraphrases, with an embedding model's id or folder")
    .addOption(
      new Option(
        "--similarity <cosine>",
        "the cosine similarity from which two prompts count as paraphrases (default: 0.75)",
      ).argParser(Number),
    )
    .option("--model <id>", "render the rows with the chat template and tokenizer of this model or folder")
    .option(
      "--verifier-pattern <regex>",
      "a further name of the verifier's files, in any letter case; repeatable",
      repeatable,
    )
    .option(
      "--allow <check>",
      `report this check's findings as notes, which do not fail the audit; one of: ${AUDIT_CHECKS.join(", ")}; repeatable`,
      repeatable,
    );
}

export function auditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description("find duplicates, leaks, and what a model's template loses")
    .argument("<dir>", "the folder of an export");
  withAuditFlags(command)
    .option("-c, --config <yaml>", "the configuration, for its audit section")
    .option("--json", "print the result as JSON, with every row")
    .addHelpText(
      "after",
      `
Examples:
  tracemend audit data
  tracemend audit data --against benchmark.jsonl --semantic
  tracemend audit data --model Qwen/Qwen3-8B

Exit codes: 0 passed, 1 findings, 2 the audit could not run.`,
    )
    .action(async (folder: string, flags: AuditFlags) => {
      await refuseListed(folder, (await loadConfig(flags.config)).privacy.delete);
      const audit = await auditDataset(folder, await auditOptions(flags));
      printResult(flags.json, audit, auditSummary(audit));
      process.exitCode = audit.passed ? EXIT.done : EXIT.problems;
    });
}

/** The flags, and what the configuration's `audit` section adds to them. */
export async function auditOptions(flags: AuditFlags): Promise<AuditOptions> {
  const section = z.strictObject({
    verifier_patterns: z.array(z.string()).optional(),
    allow: z.array(z.enum(AUDIT_CHECKS)).optional(),
  });
  const { document } = await loadConfig(flags.config);
  const remedy = "The audit section takes the lists verifier_patterns and allow.";
  const { audit } = parseWith(z.object({ audit: section.nullish() }), document, {
    file: flags.config,
    remedy,
  });
  const { verifier_patterns: patterns = [], allow = [] } = audit ?? {};
  const benchmarks = await inputFiles(flags.against ?? []);
  warnPassedOver(benchmarks.passedOver);
  return {
    against: await readBenchmarks(benchmarks, flags.againstKey),
    semantic: flags.semantic ?? flags.similarity !== undefined,
    similarity: flags.similarity,
    model: flags.model,
    verifierPatterns: [...patterns, ...(flags.verifierPattern ?? [])],
    allow: [...allow, ...(flags.allow ?? [])],
  };
}
