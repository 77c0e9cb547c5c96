import type { LeftOutReason } from "@tracemend/core";

/** What becomes of one annotation that could be exported. */
export interface Disposition {
  readonly entry: {
    edited: boolean;
    hasRows: boolean;
    run?: object | undefined;
    comparison?: object | undefined;
    lines: readonly { file: string }[];
  };
  /** The reason under which it is counted as left out. */
  dropped?: LeftOutReason | undefined;
  /** The folder that it goes to. */
  split?: string | undefined;
}
