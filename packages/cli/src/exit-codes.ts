export const EXIT = { done: 0, problems: 1, nothingWritten: 2 } as const;
