import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from './options.js';

export interface ChaosFlags {
  seeds?: number;
  /** In milliseconds. */
  time?: number;
  replay?: string;
}

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000 };
const MAX_TIME_MS = 7 * 24 * 3_600_000;

export function parseTime(text: string): number {
  const [, count, unit = 's'] = /^(\d+(?:\.\d+)?)\s*([smh])?$/.exec(text.trim().toLowerCase()) ?? [];
  const timeMs = Number(count) * (UNIT_MS[unit] ?? Number.NaN);
  if (timeMs > 0 && timeMs <= MAX_TIME_MS) return timeMs;
  throw new InvalidArgumentError('Give a time above 0 and at most 168h, such as 90s, 5m or 1h.');
}

export function withChaosFlags(command: Command): Command {
  const bounds = [
    command.createOption('--seeds <n>', 'the most histories to play').argParser(wholeNumber(1, 1_000_000)),
    command
      .createOption(
        '--time <t>',
        'how long to search, such as 90s or 5m (default: 1m, unless --seeds is given)',
      )
      .argParser(parseTime),
  ];
  const replay = command.createOption('--replay <steps>', "play a finding's steps, in place of a search");
  for (const option of [...bounds, replay.conflicts(['seeds', 'time'])]) command.addOption(option);
  return command;
}
