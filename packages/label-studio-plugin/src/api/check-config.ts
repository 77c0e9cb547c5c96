import { InputError } from "@tracemend/core";
import { IMPORTED, OTHER_CHANGES } from "../controls.js";
import { IF_PAGED, UNLESS_PAGED } from "../write/paged-tags.js";

interface XmlNode {
  nodeName: string;
  childNodes: Iterable<XmlNode>;
  getAttribute?(name: string): string | null;
}

/**
 * Throws unless `actual` has each box of `wanted` on which reading depends, under the same conditions. A box
 * that is offered and not shown gives no result, so nobody could correct its field.
 */
export async function checkConfig(actual: string, wanted: string, file: string): Promise<void> {
  // A CommonJS module has no named exports once it is bundled.
  const { create } = (await import("xmlbuilder2")).default;
  const boxesOf = (xml: string): Box[] => (xml.trim().startsWith("<") ? boxesIn(create(xml).node, "") : []);
  const present = new Set(boxesOf(actual).map(({ signature }) => signature));
  // A project with no page for long traces gets them as full cards.
  const needed = boxesOf(wanted).filter(
    ({ isVital, signature }) => isVital && (hasPagedSteps(actual) || !signature.startsWith(IF_PAGED)),
  );
  const missing = needed.filter(({ signature }) => !present.has(signature));
  if (missing.length === 0) return;
  throw new InputError({
    file,
    cause: `the project's labeling config would not show these boxes as the tasks need them: ${missing.map(({ name }) => name).join(", ")}.`,
    remedy:
      "Push with the --edit, --light, --compare and --config that made the project, or to a new title. " +
      "Or give the project the config that `tracemend tasks` writes.",
  });
}

/** Whether a config has the page for long traces. Those of earlier releases do not. */
export const hasPagedSteps = (config: string): boolean => config.includes(`"${IF_PAGED}"`);

interface Box {
  name: string;
  isVital: boolean;
  signature: string;
}

function boxesIn(node: XmlNode, conditions: string): Box[] {
  const attribute = (name: string): string =>
    node.getAttribute?.(name) ?? node.getAttribute?.(name.toLowerCase()) ?? "";
  const own = ["on", "indexFlag", "visibleWhen", "perRegion"].map(attribute).join("");
  const here = own === UNLESS_PAGED ? conditions : conditions + own;
  // Label Studio drops a label that has no control as soon as someone submits it.
  if (node.nodeName === "Choices" && attribute("name").startsWith("label_"))
    return [{ name: attribute("name"), isVital: true, signature: here + attribute("name") }];
  if (node.nodeName === "Pairwise")
    return [{ name: "pairwise", isVital: true, signature: `${here}\nPairwise ${attribute("toName")}` }];
  // With the runs on other sides, or other runs, each choice would be read the wrong way.
  if (node.nodeName === "Text" && attribute("value").startsWith("$shown_"))
    return [{ name: attribute("name"), isVital: true, signature: attribute("name") + attribute("value") }];
  if (node.nodeName !== "TextArea") return [...node.childNodes].flatMap((child) => boxesIn(child, here));
  const [name, value] = [attribute("name"), attribute("value")];
  const isVital = value !== "" || name === OTHER_CHANGES || name === IMPORTED;
  return [{ name, isVital, signature: [here, name, value, attribute("required")].join("\n") }];
}
