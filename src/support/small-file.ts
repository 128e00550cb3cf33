import { closeSync, openSync, readSync } from 'node:fs';
import { UsageError } from './errors.js';
import { decodeText } from './text.js';

export class NotPlainText extends UsageError {}

/** A settings file as text, with `\n` for every line end. No more than the limit is read, even from a pipe. */
export function readSmallText(path: string, maxKib: number): string {
  const buffer = Buffer.alloc(maxKib * 1024 + 1);
  const descriptor = openSync(path, 'r');
  let length = 0;
  try {
    let count: number;
    do {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
      length += count;
    } while (count > 0 && length < buffer.length);
  } finally {
    closeSync(descriptor);
  }
  if (length === buffer.length) {
    throw new UsageError(`${path} is over the limit of ${maxKib} KiB. Check that it is the right file.`);
  }
  const text = decodeText(buffer.subarray(0, length));
  if (text.includes('\0')) throw new NotPlainText(`${path} is not plain text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}
