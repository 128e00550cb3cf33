import type { ZlibOptions } from 'node:zlib';
import type { Graded } from '../../contract/grade.js';
import { messageOf } from '../../support/errors.js';
import { decodeText } from '../../support/text.js';
import { type Attempt, gradeOf, wholeGradeOf } from '../attempts.js';
import { distinct } from '../collections.js';
import { findingsOf } from '../findings.js';
import type { Part, PartKind, Parts } from './data.js';
import { transcriptOf } from './trajectory.js';

/** Undefined when there is no such file. It must refuse a path that leads out of the attempt's folder. */
export type AttemptFileReader = (directory: string, attemptId: string, path: string) => Buffer | undefined;

/** How a file's parts are compressed. */
export const GZIP_OPTIONS: ZlibOptions = { level: 4 };

const IMAGE_SIGNATURES = [
  { type: 'image/jpeg', start: Buffer.from([0xff, 0xd8, 0xff]) },
  { type: 'image/png', start: Buffer.from([0x89, 0x50, 0x4e, 0x47]) },
];

/** A file that is missing or damaged spoils only its own part. */
export function loadPart<Kind extends PartKind>(
  attempt: Attempt,
  kind: Kind,
  path: string,
  readFile: AttemptFileReader,
): Part<Kind> {
  function fromFile<Value>(name: string, parse: (data: Buffer) => Value): Value | undefined {
    const data = readFile(attempt.run.directory, attempt.plan.id, name);
    return data && parse(data);
  }

  const loaders: { [Each in PartKind]: () => Parts[Each] | undefined } = {
    failures() {
      const grade = wholeGradeOf(attempt);
      return grade ? failuresOf(grade) : undefined;
    },
    passes() {
      const grade = wholeGradeOf(attempt);
      return grade ? findingsOf(grade).passed : undefined;
    },
    diff: () => fromFile('patch.diff', decodeText),
    transcript: () => fromFile('trajectory.json', (data) => transcriptOf(decodeText(data))),
    screenshot: () => fromFile(path, imageUrl),
    'transcript-image': () => fromFile(path, imageUrl),
  };
  try {
    const value = loaders[kind]();
    return value === undefined ? { state: 'missing' } : { state: 'ready', value };
  } catch (error) {
    return { state: 'damaged', reason: messageOf(error) };
  }
}

export function failuresOf(grade: Graded): Parts['failures'] {
  const { failed, noEvidence } = findingsOf(grade);
  return { failed, noEvidence };
}

/** The `path` of each of an attempt's parts of one kind. Only images have one. */
export function pathsOf(attempt: Attempt, kind: PartKind, readFile: AttemptFileReader): string[] {
  if (kind === 'screenshot')
    return distinct(gradeOf(attempt)?.items.flatMap((item) => item.screenshot ?? []) ?? []);
  if (kind !== 'transcript-image') return [''];
  const transcript = loadPart(attempt, 'transcript', '', readFile);
  if (transcript.state !== 'ready') return [];
  return distinct(transcript.value.steps.flatMap((step) => step.calls.flatMap((call) => call.images)));
}

function imageUrl(data: Buffer): string {
  const format = IMAGE_SIGNATURES.find(({ start }) => data.subarray(0, start.length).equals(start));
  if (!format) throw new Error('it is not a JPEG or PNG image');
  return `data:${format.type};base64,${data.toString('base64')}`;
}
