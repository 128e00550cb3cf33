// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
const CONCURRENCY = 8;

/** Works through the items a few at a time, so that one that fails or stalls does not hold up the rest. */
export async function forEachIndependently<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  // The workers share one iterator, so each item goes to exactly one of them.
  const remaining = items.values();
  async function worker(): Promise<void> {
    for (const item of remaining) {
      await work(item).catch((error) => console.warn(`Left for the next run: ${error}`));
    }
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}
