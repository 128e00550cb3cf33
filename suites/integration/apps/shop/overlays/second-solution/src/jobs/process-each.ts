// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Enough that a few stalled calls do not hold up a run, and few enough not to flood Alipay.
const DEFAULT_CONCURRENCY = 8;

/** Gives every item its turn even if some fail, and only then reports the failures. */
export async function processEach<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
  { concurrency = DEFAULT_CONCURRENCY }: { concurrency?: number } = {},
): Promise<void> {
  // The lanes share one iterator, so each item is taken once.
  const queue = items.values();
  const errors: unknown[] = [];

  async function runLane(): Promise<void> {
    for (const item of queue) {
      try {
        await work(item);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  await Promise.all(Array.from({ length: concurrency }, runLane));
  if (errors.length > 0) throw new AggregateError(errors, `${errors.length} of ${items.length} failed.`);
}
