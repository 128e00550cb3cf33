/** The ref on the first line of a browser tool's snapshot that holds this text. */
export function refOf(snapshot: string, text: string): string {
  const line = snapshot.split('\n').find((each) => each.includes(text) && each.includes('[ref='));
  const ref = /\[ref=(\w+)\]/.exec(line ?? '')?.[1];
  if (!ref) throw new Error(`No element with ${text} in:\n${snapshot}`);
  return ref;
}
