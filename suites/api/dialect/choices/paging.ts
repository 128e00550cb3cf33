// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import type { Fields } from '../fields.js';
import { code, paragraphs } from '../markdown.js';
import { type JsonObject, Refusal } from '../wire.js';
import type { Result } from './responses.js';
import type { Vocabulary } from './vocabulary.js';

const DEFAULT_PAGE_SIZE = 5;

export interface Paging {
  /** The query for the first page of that size, newest first. */
  firstQuery(size: number): Record<string, string>;
  /** Cuts out the page that the query asks for. `ids` and `records` run in step, newest first. */
  page(query: Fields, ids: readonly string[], records: readonly JsonObject[]): Result;
  docs: string;
  /** The body of `_pages() -> Iterator[list[Resource]]`, which yields the newest page first. */
  python: string;
}

interface Slice {
  ids: readonly string[];
  /** The index just past this page, which may be past the end. */
  end: number;
  size: number;
  /** The target that asks for the same size and order, with these parameters added. */
  targetWith(parameters: Record<string, string>): string;
}

/** How a client says where a page starts, and learns whether there is another. */
interface Position {
  start(query: Fields, ids: readonly string[], size: number): number;
  describe(slice: Slice): Result;
  docs: string;
  /** Runs after each page, with `reply`, `first` and `seen` set. It returns, or sets the next `target`. */
  python: string;
}

function cursorOf(id: string): string {
  return Buffer.from(id).reverse().toString('base64url');
}

function startAfterCursor(name: string): Position['start'] {
  return (query, ids) => {
    if (!query.has(name)) return 0;
    const cursor = query.text(name);
    const index = ids.findIndex((id) => cursorOf(id) === cursor);
    if (index === -1) throw new Refusal('invalid', `${name} is not a cursor of this list.`);
    return index + 1;
  };
}

function nextCursor({ ids, end }: Slice): string | null {
  const last = ids[end - 1];
  return last !== undefined && end < ids.length ? cursorOf(last) : null;
}

function byCursor({ spell }: Vocabulary): Position {
  const [parameter, next] = [spell('resume from'), spell('next cursor')];
  return {
    start: startAfterCursor(parameter),
    describe: (slice) => ({ payload: { [next]: nextCursor(slice) } }),
    docs: `Each page has a cursor in ${code(next)}, which is ${code('null')} on the last. For the next page, repeat \
the request with that cursor in the query parameter ${code(parameter)}.`,
    python: `        cursor = reply.result["${next}"]
        if cursor is None:
            return
        target = f"{first}&${parameter}={_quote(cursor)}"`,
  };
}

function byLink({ spell }: Vocabulary): Position {
  const parameter = spell('marker');
  return {
    start: startAfterCursor(parameter),
    describe(slice) {
      const cursor = nextCursor(slice);
      if (cursor === null) return { payload: {} };
      return { payload: {}, headers: { Link: `<${slice.targetWith({ [parameter]: cursor })}>; rel="next"` } };
    },
    docs: `When there is a next page, the response has a ${code('Link')} header with ${code('rel="next"')}. It holds \
a path and query, with your size and order kept: put the base URL in front and request it. The last page has no such header.`,
    python: `        link = re.match(r'<([^>]+)>; rel="next"', reply.headers.get("Link", ""))
        if link is None:
            return
        target = link[1]`,
  };
}

function byNumber({ spell }: Vocabulary, firstPage: number): Position {
  const [parameter, count] = [spell('page number'), spell('page count')];
  return {
    start(query, _ids, size) {
      const page = query.wholeNumber(parameter, firstPage);
      if (page < firstPage) throw new Refusal('invalid', `${parameter} starts at ${firstPage}.`);
      return (page - firstPage) * size;
    },
    describe: ({ ids, size }) => ({ payload: { [count]: Math.ceil(ids.length / size) } }),
    docs: `Choose a page with the query parameter ${code(parameter)}. The first page, and the default, is \
${firstPage}. ${code(count)} in the result says how many pages of that size there are; a page past the last is empty.`,
    python: `        if seen >= reply.result["${count}"]:
            return
        target = f"{first}&${parameter}={${firstPage === 0 ? 'seen' : `seen + ${firstPage}`}}"`,
  };
}

function byOffset({ spell }: Vocabulary): Position {
  const [parameter, count] = [spell('skip'), spell('record count')];
  return {
    start: (query) => query.wholeNumber(parameter, 0),
    describe: ({ ids }) => ({ payload: { [count]: ids.length } }),
    docs: `The query parameter ${code(parameter)} is an offset: how many records to pass over, 0 by default. \
${code(count)} in the result says how many there are in all; a page past the last is empty.`,
    python: `        if seen * PAGE_SIZE >= reply.result["${count}"]:
            return
        target = f"{first}&${parameter}={seen * PAGE_SIZE}"`,
  };
}

export function choosePaging(chooser: Chooser, vocabulary: Vocabulary, listPath: string): Paging {
  const { spell } = vocabulary;
  const position = chooser.variant('paging', {
    cursor: byCursor(vocabulary),
    link: byLink(vocabulary),
    'pages from 0': byNumber(vocabulary, 0),
    'pages from 1': byNumber(vocabulary, 1),
    offset: byOffset(vocabulary),
  });
  const cap = chooser.pick('page cap', [20, 25, 30, 40]);
  const refusesOversize = chooser.variant('oversize page', { refused: true, trimmed: false });
  const [oldest, newest] = chooser.pick<[string, string]>('order words', [
    ['asc', 'desc'],
    ['oldest', 'latest'],
    ['forward', 'backward'],
  ]);
  const defaultOrder = chooser.variant('default order', { oldest, newest });
  const sizeName = spell(chooser.pick('size name', ['page size', 'per page', 'max records']));
  const orderName = spell(chooser.pick('order name', ['sort', 'sort order', 'direction']));
  const recordsName = spell(chooser.pick('records name', ['records', 'entries', 'rows']));

  function readSize(query: Fields): number {
    const size = query.wholeNumber(sizeName, DEFAULT_PAGE_SIZE);
    if (size === 0 || (size > cap && refusesOversize)) {
      throw new Refusal('invalid', `${sizeName} must be from 1 to ${cap}.`);
    }
    return Math.min(size, cap);
  }

  function readOrder(query: Fields): string {
    const order = query.has(orderName) ? query.text(orderName) : defaultOrder;
    if (order === oldest || order === newest) return order;
    throw new Refusal('invalid', `${orderName} must be ${oldest} or ${newest}.`);
  }

  const counts = position.python.includes('seen');
  return {
    firstQuery: (size) => ({ [sizeName]: String(size), [orderName]: newest }),
    page(query, newestIds, newestRecords) {
      const size = readSize(query);
      const order = readOrder(query);
      const ids = order === newest ? newestIds : newestIds.toReversed();
      const records = order === newest ? newestRecords : newestRecords.toReversed();
      const start = position.start(query, ids, size);
      const end = start + size;
      const targetWith = (parameters: Record<string, string>): string =>
        `${listPath}?${new URLSearchParams({ [sizeName]: String(size), [orderName]: order, ...parameters })}`;
      const result = position.describe({ ids, end, size, targetWith });
      return { ...result, payload: { [recordsName]: records.slice(start, end), ...result.payload } };
    },
    docs: paragraphs(
      `A list comes one page at a time, with the records in ${code(recordsName)}.`,
      '## Page size limit',
      `The query parameter ${code(sizeName)} sets the size of a page: ${DEFAULT_PAGE_SIZE} by default and ${cap} at \
most. A larger value is ${refusesOversize ? 'refused' : `read as ${cap}, without a warning`}.`,
      '## Sort order',
      `Records are sorted by when they were created. The query parameter ${code(orderName)} is ${code(oldest)} for \
oldest first or ${code(newest)} for newest first. The default is ${code(defaultOrder)}.`,
      '## The next page',
      position.docs,
    ),
    python: `    first = "${listPath}?${sizeName}=${cap}&${orderName}=${newest}"
    target = first
    ${counts ? 'for seen in itertools.count(1):' : 'while True:'}
        reply = _call("GET", target)
        yield reply.result["${recordsName}"]
${position.python.replaceAll('PAGE_SIZE', String(cap))}`,
  };
}
