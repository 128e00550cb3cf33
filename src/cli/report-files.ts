// Which files `report` writes, and writing them without replacing any.

import { lstat } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Summary } from '../report/summary.js';
import type { ReadRun } from '../run/outline.js';
import { codeOf, UsageError } from '../support/errors.js';
import { type Pieces, writeNewFile } from '../support/write-pieces.js';
import { oneOf } from './options.js';
import { pageOf } from './publish.js';

export const FORMAT_NAMES = ['html', 'json', 'csv', 'markdown', 'junit'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export interface ReportFile {
  format: FormatName;
  path: string;
}

interface Format {
  /** The first is the one that paygym gives a file. */
  extensions: readonly [string, ...string[]];
  render(runs: readonly ReadRun[], summary: Summary): Pieces | Promise<Pieces>;
}

const FORMATS: Readonly<Record<FormatName, Format>> = {
  html: { extensions: ['.html', '.htm'], render: pageOf },
  json: { extensions: ['.json'], render: (_runs, summary) => [`${JSON.stringify(summary, null, 2)}\n`] },
  csv: {
    extensions: ['.csv'],
    render: async (runs) => [(await import('../report/exports/csv.js')).renderCsv(runs)],
  },
  markdown: {
    extensions: ['.md', '.markdown'],
    render: async (_runs, summary) => [
      (await import('../report/exports/markdown.js')).renderMarkdown(summary),
    ],
  },
  junit: {
    extensions: ['.xml'],
    render: async (runs) => (await import('../report/exports/junit.js')).renderJunit(runs),
  },
};

/** A format may go by its extension, and the flag may be repeated. */
export function parseFormats(text: string, earlier: FormatName[] = []): FormatName[] {
  const named = text
    .split(',')
    .map((name) => formatOf(`.${name.trim()}`) ?? oneOf('format', FORMAT_NAMES)(name));
  return [...new Set([...earlier, ...named])];
}

/** The format to write when none is asked for. */
export function defaultFormat(out: string | undefined): FormatName {
  return formatOf(extname(out ?? '')) ?? 'html';
}

/** One format goes to `out` itself. Several go beside it, each with its own extension. */
export function filesFor(out: string, formats: readonly FormatName[]): ReportFile[] {
  const implied = formatOf(extname(out));
  const [only] = formats;
  if (!only || formats.length > 1)
    return filesNamed(implied ? out.slice(0, -extname(out).length) : out, formats);
  if (implied && implied !== only)
    throw new UsageError(`${out} is named as ${implied}, but --format is ${only}. Change one of them.`);
  return [{ format: only, path: out }];
}

export function filesNamed(stem: string, formats: readonly FormatName[]): ReportFile[] {
  return formats.map((format) => ({ format, path: stem + FORMATS[format].extensions[0] }));
}

/** Writes nothing if any of the files exists. */
export async function writeNewFiles(
  files: readonly ReportFile[],
  runs: readonly ReadRun[],
  summary: Summary,
): Promise<void> {
  for (const { path } of files) if (await lstat(path).catch(() => null)) throw alreadyExists(path);
  for (const { format, path } of files) {
    const pieces = await FORMATS[format].render(runs, summary);
    try {
      await writeNewFile(path, pieces);
    } catch (error) {
      if (codeOf(error) === 'EEXIST') throw alreadyExists(path);
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR')
        throw new UsageError(`The folder for ${path} does not exist. Create it first.`);
      throw error;
    }
  }
}

function formatOf(extension: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension.toLowerCase()));
}

function alreadyExists(path: string): UsageError {
  return new UsageError(`${path} already exists. Give --out a new file name.`);
}
