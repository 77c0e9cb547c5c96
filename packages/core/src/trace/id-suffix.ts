/** The id for a trace whose own is taken, from a `contentId` that tells it from the other. */
export const withSuffix = (id: string, content: string): string => `${id}~${content.slice(0, 8)}`;

/** The id as the record has it. Whether it got a suffix depends on what came first. */
export const withoutSuffix = (id: string): string => id.replace(/(~[0-9a-f]{8}){1,8}$/, "");
