import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { CUT_ID, PART_KINDS, type PartKind, partId } from './data.js';
import type { Listing } from './listing.js';
import { packedFailuresOf } from './page-reader.js';
import { type AttemptFileReader, GZIP_OPTIONS, loadPart, pathsOf } from './parts.js';

interface Compressing {
  kind: PartKind;
  element: Promise<string>;
}

const compress = promisify(gzip);
/** How many parts other threads compress while the next is being read. */
const PARTS_IN_FLIGHT = 4;
/** One giant transcript must not crowd out all the others. */
const MAX_SHARE_OF_ONE_PART = 1 / 4;

/**
 * Inert script elements, each with a part as base64 of gzipped JSON. Packs each kind of part in turn, worst attempts
 * first, and reads no further once the budget is spent.
 */
export async function* packParts(
  listing: Listing,
  readFile: AttemptFileReader,
  budgetBytes: number,
): AsyncGenerator<string> {
  let bytes = 0;
  for (const { kind, element } of readAhead(compressAll(listing, readFile), PARTS_IN_FLIGHT)) {
    const text = await element;
    if (text.length > budgetBytes * MAX_SHARE_OF_ONE_PART) continue;
    bytes += text.length;
    if (bytes > budgetBytes) {
      yield `<script type="text/plain" id="${CUT_ID}">${kind}</script>\n`;
      return;
    }
    yield `${text}\n`;
  }
}

function* compressAll(listing: Listing, readFile: AttemptFileReader): Generator<Compressing> {
  for (const kind of PART_KINDS) {
    for (const [key, attempt] of listing) {
      for (const path of pathsOf(attempt, kind, readFile)) {
        const kept = kind === 'failures' ? packedFailuresOf(attempt) : undefined;
        const packed =
          kept ?? compress(JSON.stringify(loadPart(attempt, kind, path, readFile)), GZIP_OPTIONS);
        yield { kind, element: elementFor(partId({ key, kind, path }), packed) };
      }
    }
  }
}

async function elementFor(id: string, packed: Buffer | Promise<Buffer>): Promise<string> {
  const data = await packed;
  return `<script type="text/plain" id="${id.replaceAll('&', '&amp;')}">${data.toString('base64')}</script>`;
}

function* readAhead<T>(values: Iterable<T>, count: number): Generator<T> {
  const waiting: T[] = [];
  for (const value of values) {
    waiting.push(value);
    if (waiting.length > count) yield* waiting.splice(0, 1);
  }
  yield* waiting;
}
