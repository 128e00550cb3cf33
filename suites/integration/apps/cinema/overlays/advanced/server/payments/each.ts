// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
const AT_ONCE = 6;

/** Works through the items a few at a time. One that fails waits for the next round, and stops no other. */
export async function workThrough<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue)
      await work(item).catch((error) => console.error('Left for the next round:', error));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}
