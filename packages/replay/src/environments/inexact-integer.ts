/** Whether JSON text holds an integer that a JavaScript number cannot keep exactly. */
export function hasInexactInteger(json: string): boolean {
  if (!/\d{16}/.test(json)) return false;
  const outsideStrings = json.replace(/"(?:[^"\\]|\\.)*"/g, "");
  const integers = outsideStrings.match(/(?<![\d.eE+])\d{16,}(?![\d.eE])/g) ?? [];
  return integers.some((digits) => !Number.isSafeInteger(Number(digits)));
}
