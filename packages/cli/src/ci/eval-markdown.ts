import type { EvalReport } from "@tracemend/replay";
import { evalHeadlines, evalLists, evalTables, usageLine } from "../report/eval-summary.js";
import { percent } from "../report/print.js";
import { escaped, listed, page, table } from "./markdown-summary.js";

/** An evaluation for a job's summary page. */
export function evalMarkdown(report: EvalReport, passed: boolean, minPass: number | undefined): string {
  return page(passed ? "eval passed" : "eval failed", [
    ...evalHeadlines(report).map(escaped),
    ...(minPass === undefined ? [] : [`At least ${percent(minPass)} must pass.`]),
    ...evalTables(report).map(([head, ...rows]) =>
      table(
        head!,
        rows.map(([name, ...cells]) => [escaped(name!), ...cells]),
      ),
    ),
    ...evalLists(report).flatMap(([title, entries]) => listed(title, entries)),
    usageLine(report),
  ]);
}
