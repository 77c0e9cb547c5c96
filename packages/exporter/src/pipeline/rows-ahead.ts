import { contentId, Json } from "@tracemend/core";
import { version } from "../../../../package.json";
import { DeletionDigests } from "../privacy/deletion-list.js";
import { redactedBy } from "../privacy/options.js";
import { rulesOf, wantsSplits } from "../select/split/rules.js";
import { chatTemplateOf } from "./for-model.js";
import { type DatasetOptions, settingsOf } from "./options.js";
import { plainOptions, type SliceExporter, sliceExporter, type SliceOptions } from "./slices.js";

/** The same for two exports only if they make the same of every slice. */
export function rowsKey({ dataset, template, deletions, groupRules, taskByTask }: SliceOptions): string {
  const { format, ...settings } = settingsOf(dataset);
  const privacy = [redactedBy(dataset), dataset.delete, dataset.retentionDays, deletions];
  const groups = groupRules && [groupRules.group_by, groupRules.test_after, groupRules.time_key];
  return contentId(Json.from([version, format.name, settings, template, privacy, groups, taskByTask]));
}

/**
 * For the worker that writes a shard: makes the rows of its lines, as a merge with the same options would. For
 * quality scores the merge must see every annotation itself, so there is then no `exportSlice`.
 */
export async function rowsAhead(
  dataset: DatasetOptions,
): Promise<{ key: string; exportSlice: SliceExporter | undefined }> {
  // The shares are the merge's business, and may come from an earlier export.
  const groupRules = wantsSplits(dataset) ? rulesOf({ ...dataset, split: "90/10" }, undefined) : undefined;
  const options: SliceOptions = {
    dataset: plainOptions(dataset),
    template: await chatTemplateOf(dataset.model, dataset.signal),
    deletions: DeletionDigests.of(dataset.delete).text,
    groupRules,
    taskByTask: true,
    isDry: false,
  };
  return { key: rowsKey(options), exportSlice: dataset.quality ? undefined : await sliceExporter(options) };
}
