/** In hex. Most exports need none, and to load `node:crypto` takes a thirtieth of a small one's time. */
export const sha256 = (text: string): string => process.getBuiltinModule("node:crypto").hash("sha256", text);
