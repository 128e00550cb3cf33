import { gzipSync } from 'node:zlib';
import { readOutline } from '../../run/folder-reader.js';
import type { RunOutline } from '../../run/outline.js';
import type { Attempt } from '../attempts.js';
import { type Part, SIZE_BUDGET_MIB } from './data.js';
import { failuresOf, GZIP_OPTIONS } from './parts.js';
import { Shelf, type ShelfPlace } from './shelf.js';

interface PageOutline extends RunOutline {
  packedFailures(attemptId: string): Buffer | undefined;
}

/**
 * Reads runs for a page. It packs each attempt's failures while its result is at hand, which spares reading and
 * parsing every result a second time. Close it once the page is written.
 */
export class PageReader {
  // A page has no room for more.
  readonly #shelf = new Shelf(SIZE_BUDGET_MIB * 2 ** 20);

  read(directory: string): PageOutline {
    const places = new Map<string, ShelfPlace | undefined>();
    const outline = readOutline(directory, undefined, (attemptId, result) => {
      if (result.outcome !== 'graded' || !this.#shelf.hasRoom) return;
      const part: Part<'failures'> = { state: 'ready', value: failuresOf(result) };
      places.set(attemptId, this.#shelf.put(gzipSync(JSON.stringify(part), GZIP_OPTIONS)));
    });
    return {
      ...outline,
      packedFailures: (attemptId) => {
        const place = places.get(attemptId);
        return place && this.#shelf.get(place);
      },
    };
  }

  close(): void {
    this.#shelf.close();
  }
}

/** The attempt's `failures` part as gzipped JSON, if a `PageReader` kept it. */
export function packedFailuresOf({ run, plan }: Attempt): Buffer | undefined {
  return (run as Partial<PageOutline>).packedFailures?.(plan.id);
}
