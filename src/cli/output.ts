export const EXIT = { negative: 1, usage: 2, interrupted: 130 } as const;

/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and errors go to stderr. */
export function announce(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function useColor(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

/** Lines up rows of plain text. The last column is not padded. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_cell, column) => widthOf(column)) ?? [];
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}

/** Settings as lines that a shell can source and that `node --env-file` reads. */
export function exportLines(env: Readonly<Record<string, string>>): string {
  const quote = (value: string): string => `'${value.replaceAll("'", `'\\''`)}'`;
  return Object.entries(env)
    .map(([name, value]) => `export ${name}=${quote(value)}`)
    .join('\n');
}
