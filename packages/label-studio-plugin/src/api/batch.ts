import type { Json } from "@tracemend/core";
import { hasStatus, type LabelStudioError } from "./api-error.js";

export interface BatchLimits {
  /** The most items in one request. 500 by default. */
  batchSize?: number | undefined;
  /** The most bytes in one request, unless a single item is larger. 8 MiB by default. */
  batchBytes?: number | undefined;
}

/** Gathers items into requests. It finds a proxy's limit on their size by halving what was refused. */
export class Batch<Item extends { json: Json }> {
  private items: Item[] = [];
  private bytes = 0;
  private readonly maxItems: number;
  private maxBytes: number;

  constructor(
    { batchSize = 500, batchBytes = 8 << 20 }: BatchLimits,
    private readonly send: (items: Item[]) => Promise<void>,
    private readonly onTooLarge: (item: Item, error: LabelStudioError) => void,
  ) {
    [this.maxItems, this.maxBytes] = [batchSize, batchBytes];
  }

  async add(item: Item): Promise<void> {
    const size = item.json.bytes.length + 1;
    if (this.bytes + size >= this.maxBytes) await this.sendOnce();
    this.items.push(item);
    this.bytes += size;
    if (this.items.length >= this.maxItems) await this.sendOnce();
  }

  async flush(): Promise<void> {
    while (this.items.length > 0) await this.sendOnce();
  }

  private async sendOnce(): Promise<void> {
    const { items, bytes } = this;
    [this.items, this.bytes] = [[], 0];
    try {
      if (items.length > 0) await this.send(items);
    } catch (error) {
      if (!hasStatus(error, 413)) throw error;
      if (items.length === 1) return this.onTooLarge(items[0]!, error as LabelStudioError);
      this.maxBytes = bytes / 2;
      for (const item of items) await this.add(item);
      await this.flush();
    }
  }
}
