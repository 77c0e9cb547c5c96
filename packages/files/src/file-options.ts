import type { DatasetOptions } from "@tracemend/exporter";

/** How files are read. */
export interface FileOptions {
  /** The path of the YAML configuration. */
  config?: string | undefined;
  /** The format of the traces. By default it is recognised. */
  from?: string | undefined;
  /** Keeps only the traces and annotations that match this filter, such as `outcome=failure steps>10`. */
  where?: string | undefined;
  /** Names annotators by e-mail address where the input has one. */
  annotatorEmails?: boolean | undefined;
}

export interface FilesOptions extends FileOptions, Omit<DatasetOptions, "split"> {
  /** The shares of the splits, as in `80/10/10`. False merges the splits of an input that has them. */
  split?: string | false | undefined;
}
