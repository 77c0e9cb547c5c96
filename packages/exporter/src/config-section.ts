import { nearestName, parseWith, unknownOption } from "@tracemend/core";
import type * as z from "zod";

/**
 * One section of a parsed configuration, documented in docs/<name>.md. Its schema is built only if the section is
 * there. Throws an `InputError` for a mistake in it, or for a misspelt section name, which would silently lift its
 * rules.
 */
export function sectionOf<Section>(
  config: unknown,
  name: string,
  schema: () => z.ZodType<Section>,
): Section | undefined {
  const sections = (config ?? {}) as Record<string, unknown>;
  const misspelt = Object.keys(sections).find(
    (key) => key !== name && name.length > 4 && nearestName(key, [name]),
  );
  if (misspelt !== undefined) throw unknownOption(misspelt, [name]);
  if (!Object.hasOwn(sections, name)) return undefined;
  return parseWith(schema(), sections[name] ?? {}, { field: name, remedy: `See docs/${name}.md.` });
}
