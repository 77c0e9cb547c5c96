import { expect, test } from "vitest";
import { contractJsonSchema, contractSchemas } from "../../index.js";

// `vitest run json-schema --update` writes the files again.
test.each(Object.keys(contractSchemas))("schemas/%s.json is current", async (name) => {
  const text = `${JSON.stringify(contractJsonSchema(name), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(`../../../../../schemas/${name}.json`);
});
