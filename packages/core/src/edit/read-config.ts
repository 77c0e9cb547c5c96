import * as z from "zod";
import { parseWith } from "../parse-with.js";
import { InputError } from "../problem.js";
import { nearestName } from "../text/nearest-name.js";
import { editOptions, type EditOptions, editOptionsSchema, unknownOption } from "./options.js";

const configSchema = z.looseObject({
  annotation_schemes: z.array(z.record(z.string(), z.unknown())).optional(),
  item_properties: z
    .looseObject({ id_key: z.string().optional(), text_key: z.string().optional() })
    .optional(),
});

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * The options in a parsed configuration file. Potato's own file must work unchanged, so unknown keys are ignored. Only
 * one that looks like a misspelling of ours is an `InputError`.
 */
export function editOptionsFromConfig(config: unknown): EditOptions {
  const remedy = "See docs/configuration.md.";
  const parsed = parseWith(configSchema, config ?? {}, { remedy }, (message, path) => ({
    field: path.join("."),
    cause:
      path.length > 0
        ? `${message}.`
        : "this is not a configuration, which has keys such as annotation_schemes.",
  }));
  const { annotation_schemes: schemes, item_properties: item, ...others } = parsed;
  const names = Object.keys(editOptionsSchema.shape).filter((name) => name !== "idKey" && name !== "taskKey");
  const known = names.map(snakeCase);
  for (const name of Object.keys(others)) {
    if (nearestName(name, ["annotation_schemes"]) && !schemes)
      throw unknownOption(name, ["annotation_schemes"]);
    if (name !== "description" && known.includes(name))
      throw misplaced(`"${name}" stands outside any scheme.`);
  }

  const blocks = schemes?.filter((scheme) => scheme.annotation_type === "trajectory_edit") ?? [{}];
  if (blocks.length !== 1) throw misplaced(`there are ${blocks.length} trajectory_edit schemes.`);
  const options: Record<string, unknown> = { idKey: item?.id_key, taskKey: item?.text_key };
  for (const [name, value] of Object.entries(blocks[0]!)) {
    if (known.includes(name)) options[names[known.indexOf(name)]!] = value ?? undefined;
    else if (nearestName(name, known)) throw unknownOption(name, known);
  }
  // A scheme means what it means in Potato, where only the step's text is edited unless it names more.
  if (schemes) options.editFinalAnswer ??= false;
  return editOptions(options, snakeCase);
}

function misplaced(cause: string): InputError {
  return new InputError({
    cause,
    remedy: "Put the options in one entry of annotation_schemes that has annotation_type: trajectory_edit.",
  });
}
