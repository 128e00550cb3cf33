/** Works through a list in order. An entry that fails is logged, and the rest still get their turn. */
export async function eachSafely<Entry>(
  entries: readonly Entry[],
  work: (entry: Entry) => unknown,
): Promise<void> {
  for (const entry of entries) {
    try {
      await work(entry);
    } catch (error) {
      console.error(error);
    }
  }
}
