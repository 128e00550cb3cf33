export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

// Alipay writes every time in Beijing time and never names the zone. China has no daylight saving.
const BEIJING_OFFSET_MS = 8 * HOUR_MS;

/** `yyyy-MM-dd HH:mm:ss.SSS` */
export function formatBeijingTimeWithMs(epochMs: number): string {
  return new Date(epochMs + BEIJING_OFFSET_MS).toISOString().slice(0, 23).replace('T', ' ');
}

/** `yyyy-MM-dd HH:mm:ss` */
export function formatBeijingTime(epochMs: number): string {
  return formatBeijingTimeWithMs(epochMs).slice(0, 19);
}

export function parseBeijingTime(text: string): number | undefined {
  if (!/^\d{4}-\d{2}-\d{2} \d{2}:\d{2}:\d{2}$/.test(text)) return undefined;
  const epochMs = Date.parse(`${text.replace(' ', 'T')}+08:00`);
  // Date.parse turns 30 February into March; writing the time back shows that.
  return !Number.isNaN(epochMs) && formatBeijingTime(epochMs) === text ? epochMs : undefined;
}

export function nextBeijingMidnight(epochMs: number): number {
  const day = Math.floor((epochMs + BEIJING_OFFSET_MS) / DAY_MS);
  return (day + 1) * DAY_MS - BEIJING_OFFSET_MS;
}
