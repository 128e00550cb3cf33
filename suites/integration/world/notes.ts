// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Picks one item's story out of everything that happened in a shared world.
import type { TimedMessage, Timeline, TimelineMessage } from 'paygym';
import { describeDuration } from './app-wording.js';

/** Shorter numbers could turn up in a reply by chance. */
const MIN_HANDLE_LENGTH = 10;

export interface Note {
  /** Undefined when there turns out to be nothing worth saying. */
  tell(): TimelineMessage | undefined;
  /** The merchant's number for the trade, hold or agreement that it concerns. */
  subject?: string | undefined;
  /** Other names under which an app may hand that subject to a buyer. */
  handles?: readonly string[];
  /** The request that this answers. */
  answers?: Note;
  /** What the app replied, in which it may name a subject. */
  body?: string;
  /** A browser tells of a request late, at times after the calls that it caused. This is when it left. */
  sentAt?: number | undefined;
  /** How much of the app's own text `tell` keeps in memory. */
  keptLength?: number;
  isForAll?: true;
  isJobRun?: true;
  clockMovedMs?: number;
}

export interface Recorded {
  note: Note;
  /** The item whose check caused it directly. */
  owner: Timeline | undefined;
  at: number;
}

export interface Following {
  owner: Timeline | undefined;
  subjects(): readonly string[];
}

type Line = TimedMessage & { note: Note };

export function clockNote(ms: number): Note {
  const tell = () => ({ from: 'app', to: 'app', text: `The clocks move on by ${describeDuration(ms)}` });
  return { isForAll: true, clockMovedMs: ms, tell };
}

export function storyOf(
  item: Timeline,
  all: readonly Recorded[],
  followings: readonly Following[],
  missedAt: number,
): TimedMessage[] {
  const subjects = subjectsOf(item, all, followings);
  const isOwn = ({ note, owner }: Recorded): boolean =>
    owner === item || (note.subject !== undefined && subjects.has(note.subject));
  const start = all.findIndex(isOwn);
  if (start < 0) return [];
  const relevant = all.slice(start).filter((one) => one.at <= missedAt && (isOwn(one) || one.note.isForAll));
  const lines = relevant.flatMap(({ note, at }) => {
    const message = note.tell();
    return message ? [{ ...message, at: Math.min(at, note.sentAt ?? at), note }] : [];
  });
  return joinAnswers(condenseWaiting(lines.sort((first, second) => first.at - second.at)));
}

/** Those that the item follows or acted on, and those that the app showed to it and that are nobody else's. */
function subjectsOf(item: Timeline, all: readonly Recorded[], followings: readonly Following[]): Set<string> {
  const own = new Set(followings.filter(({ owner }) => owner === item).flatMap(({ subjects }) => subjects()));
  const taken = new Set<string>();
  for (const { note, owner } of all) {
    if (owner && note.subject !== undefined) (owner === item ? own : taken).add(note.subject);
  }
  const bodies = all.flatMap(({ note, owner }) => (owner === item && note.body) || []).join('\n');
  const handles = new Map<string, string>();
  for (const { subject, handles: others = [] } of all.map(({ note }) => note)) {
    if (subject === undefined || own.has(subject) || taken.has(subject)) continue;
    for (const handle of [subject, ...others]) handles.set(handle, subject);
  }
  for (const [handle, subject] of handles) {
    if (handle.length >= MIN_HANDLE_LENGTH && bodies.includes(handle)) own.add(subject);
  }
  return own;
}

/** Other items run the jobs and move the clock too. A stretch with nothing else becomes one move, and one run. */
function condenseWaiting(lines: readonly Line[]): Line[] {
  const condensed: Line[] = [];
  let stretch: Line[] = [];
  const endStretch = (): void => {
    const moves = stretch.filter(({ note }) => note.clockMovedMs !== undefined);
    const movedMs = moves.reduce((sum, { note }) => sum + (note.clockMovedMs ?? 0), 0);
    const move = moves.at(-1);
    const run = stretch.findLast(({ note }) => note.isJobRun);
    for (const line of stretch) {
      if (line === move && movedMs > 0) condensed.push({ ...line, ...clockNote(movedMs).tell() });
      if (line === run) condensed.push(line);
    }
    stretch = [];
  };
  for (const line of lines) {
    if (line.note.isJobRun || line.note.clockMovedMs !== undefined) {
      stretch.push(line);
      continue;
    }
    endStretch();
    condensed.push(line);
  }
  endStretch();
  return condensed;
}

/** An answer that comes straight after its request shares its line. */
function joinAnswers(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (last && line.note.answers === last.note) last.text = `${last.text} → ${line.text}`;
    else joined.push(line.note.answers ? { ...line, text: `Answers ${line.text}` } : line);
  }
  return joined;
}
