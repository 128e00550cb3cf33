/** A command line for a POSIX shell, in which each word stays one word of plain text. */
export function shellCommand(words: readonly string[]): string {
  return words.map(quoteForShell).join(' ');
}

export function quoteForShell(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word;
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
