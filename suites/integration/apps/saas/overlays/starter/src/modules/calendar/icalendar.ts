// The part of RFC 5545 that all-day events need.
import { now } from '../../platform/clock.ts';
import { addDays, type Day } from '../../platform/days.ts';

export interface CalendarEvent {
  /** Calendar apps replace the event that has the same id. */
  id: string;
  summary: string;
  firstDay: Day;
  lastDay: Day;
}

const MAX_LINE_BYTES = 75;

export function toICalendar(name: string, events: readonly CalendarEvent[]): string {
  const stamp = new Date(now()).toISOString().replace(/[-:]|\.\d+/g, '');
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Nightbell//On call//EN',
    `X-WR-CALNAME:${escapeText(name)}`,
    ...events.flatMap((event) => eventLines(event, stamp)),
    'END:VCALENDAR',
  ];
  return lines.map((line) => `${fold(line)}\r\n`).join('');
}

function eventLines({ id, summary, firstDay, lastDay }: CalendarEvent, stamp: string): string[] {
  return [
    'BEGIN:VEVENT',
    `UID:${id}`,
    `DTSTAMP:${stamp}`,
    `DTSTART;VALUE=DATE:${firstDay.replaceAll('-', '')}`,
    // The end is the first day that is not part of the event.
    `DTEND;VALUE=DATE:${addDays(lastDay, 1).replaceAll('-', '')}`,
    `SUMMARY:${escapeText(summary)}`,
    'TRANSP:TRANSPARENT',
    'END:VEVENT',
  ];
}

function escapeText(text: string): string {
  return text.replace(/[\\;,]/g, '\\$&').replace(/\r\n?|\n/g, '\\n');
}

/** A long line goes on after a space on the next, and is never broken inside a character. */
function fold(line: string): string {
  const parts: string[] = [];
  let part = '';
  for (const character of line) {
    if (Buffer.byteLength(part + character) > MAX_LINE_BYTES) {
      parts.push(part);
      part = ' ';
    }
    part += character;
  }
  return [...parts, part].join('\r\n');
}
