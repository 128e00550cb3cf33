import { NoEvidence } from '../../contract/check.js';
import { assertAlone } from '../company.js';
import { fits, type JournalEntry, type RequestFilter } from './journal.js';

export type DisruptionEffect =
  /** Does no work, and answers with this status. Default: 503. */
  | { effect: 'refuse'; status?: number }
  /** Waits, and then does the work and answers, even if the caller has given up. */
  | { effect: 'delay'; ms: number }
  /** Does no work and never answers. The connection is dropped when the disruption is cleared. */
  | { effect: 'hang' }
  /** Does the work, and drops the connection instead of answering. */
  | { effect: 'lose-reply' };

export type DisruptionRule = RequestFilter &
  DisruptionEffect & {
    /** How many requests it strikes. Default: all, until it is cleared. */
    times?: number;
  };

const EFFECTS: readonly string[] = ['refuse', 'delay', 'hang', 'lose-reply'];

/** A way in which a service misbehaves for some requests. */
export interface Disruption {
  /** How many requests it has struck. */
  readonly hits: number;
  clear(): void;
}

export class ActiveDisruption implements Disruption {
  readonly rule: DisruptionRule;
  readonly #clearing = new AbortController();
  readonly cleared = new Promise<void>((resolve) => {
    this.#clearing.signal.addEventListener('abort', () => resolve());
  });
  hits = 0;

  constructor(rule: DisruptionRule) {
    if (!EFFECTS.includes(rule.effect))
      throw new Error(`"${rule.effect}" is not an effect. Choose one of: ${EFFECTS.join(', ')}.`);
    // An empty text would strike every check's requests. It is most likely an id that the app made up.
    if (rule.mentioning === '') throw new NoEvidence('The id that this check follows is empty.');
    if (rule.mentioning === undefined && !rule.where)
      assertAlone("disrupts everyone's requests", ', or aim at its own with `mentioning`');
    this.rule = rule;
  }

  /** Counts a hit, if the request is one of its own. */
  strikes(entry: JournalEntry): boolean {
    const isOver = this.#clearing.signal.aborted || this.hits >= (this.rule.times ?? Infinity);
    if (isOver || !fits(entry, this.rule)) return false;
    this.hits += 1;
    return true;
  }

  clear(): void {
    this.#clearing.abort();
  }
}
