import { unescape as percentDecoded } from 'node:querystring';
import { Refusal, type ServiceRequest } from './messages.js';

const MAX_ENTRIES = 20_000;
const MAX_CHARACTERS = 32 * 1024 * 1024;

export interface JournalEntry extends ServiceRequest {
  /** The route that it fitted, if any. */
  route: string | undefined;
  /** What the service answered, or would have, had the reply not been lost. Undefined until then. */
  status: number | undefined;
}

/** Picks out requests. Checks run at the same time, so each picks its own by an id that only it uses. */
export interface RequestFilter {
  /** A text that the path, the query or the body holds. */
  mentioning?: string;
  /** One of the service's routes, as written there. */
  route?: string;
  /** A request of which this reads a field that is missing, or of another type, does not fit. */
  where?(request: ServiceRequest): boolean;
}

export function fits(entry: JournalEntry, { mentioning, route, where }: RequestFilter): boolean {
  if (route !== undefined && entry.route !== route) return false;
  if (mentioning !== undefined && !mentions(entry, mentioning)) return false;
  try {
    return where?.(entry) ?? true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Each language escapes other characters, so a text is also looked for with the escapes undone. */
function mentions({ path, query, text }: ServiceRequest, wanted: string): boolean {
  const isIn = (place: string): boolean => place.includes(wanted);
  if ([path, text, ...query.values(), percentDecoded(path)].some(isIn)) return true;
  return isIn(jsonDecoded(text)) || isIn(percentDecoded(text.replaceAll('+', ' ')));
}

function jsonDecoded(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

export class Journal {
  readonly #entries: JournalEntry[] = [];
  #characters = 0;

  /** Once it is full the service refuses everything, so that no work is ever done off the record. */
  add(entry: JournalEntry): void {
    const { path, query, headers, text } = entry;
    this.#characters += path.length + String(query).length + JSON.stringify(headers).length + text.length;
    if (this.#entries.length >= MAX_ENTRIES || this.#characters > MAX_CHARACTERS)
      throw new Refusal(
        429,
        'This service has taken all the requests that it can. Look for a loop that calls it without end.',
      );
    this.#entries.push(entry);
  }

  find(filter: RequestFilter): JournalEntry[] {
    return this.#entries.filter((entry) => fits(entry, filter));
  }
}
