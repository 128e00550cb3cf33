import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { PART_KINDS, type PartKind, partId } from './data.js';
import type { Listing } from './listing.js';
import { type AttemptFileReader, loadPart, pathsOf } from './parts.js';

export interface Packed {
  /** Inert script elements. Each holds a part, as base64 of gzipped JSON. */
  elements: string[];
  cutAt?: PartKind;
}

interface Compressing {
  kind: PartKind;
  element: Promise<string>;
}

const compress = promisify(gzip);
/** How many parts other threads compress while the next is being read. */
const PARTS_IN_FLIGHT = 32;
/** One giant transcript must not crowd out all the others. */
const MAX_SHARE_OF_ONE_PART = 1 / 4;

/** Packs each kind of part in turn, worst attempts first, and reads no further once the budget is spent. */
export async function packParts(
  listing: Listing,
  readFile: AttemptFileReader,
  budgetBytes: number,
): Promise<Packed> {
  const elements: string[] = [];
  let bytes = 0;
  for (const { kind, element } of readAhead(compressAll(listing, readFile), PARTS_IN_FLIGHT)) {
    const text = await element;
    if (text.length > budgetBytes * MAX_SHARE_OF_ONE_PART) continue;
    bytes += text.length;
    if (bytes > budgetBytes) return { elements, cutAt: kind };
    elements.push(text);
  }
  return { elements };
}

function* compressAll(listing: Listing, readFile: AttemptFileReader): Generator<Compressing> {
  for (const kind of PART_KINDS) {
    for (const [key, attempt] of listing) {
      for (const path of pathsOf(attempt, kind, readFile)) {
        const json = JSON.stringify(loadPart(attempt, kind, path, readFile));
        yield { kind, element: elementFor(partId({ key, kind, path }), json) };
      }
    }
  }
}

async function elementFor(id: string, json: string): Promise<string> {
  const data = await compress(json, { level: 4 });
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
