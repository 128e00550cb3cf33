import { z } from 'zod';
import { CATEGORIES } from '../domain/fleet.ts';
import { FULL_TANK_EIGHTHS } from '../domain/inspection.ts';
import { Money } from '../domain/money.ts';
import { EXTRA_CODES } from '../domain/tariff.ts';

const text = z.string().trim().min(1).max(80);
const plate = z.string().regex(/^[\w-]{4,20}$/);
const email = z.email().toLowerCase();
const kilometres = z.coerce.number().int().min(0).max(2_000_000);

/** An ISO date, or a date and time with its offset. */
const instant = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).transform(Date.parse);

/** A string in yuan, above zero. */
const amount = z.string().transform((yuan, context) => {
  const money = Money.parse(yuan);
  if (money && !money.isZero) return money;
  context.addIssue({ code: 'custom', message: 'Give an amount in yuan, such as "120.50"' });
  return z.NEVER;
});

export const idParameter = z.object({ id: z.coerce.number().int() });
export const plateField = z.object({ plate });

export const credentials = z.object({ email, password: z.string() });
export const registration = z.object({ email, name: text, password: z.string().min(8) });
export const licence = z.object({
  number: z.string().regex(/^\d{12,18}$/),
  issuedAt: instant,
  expiresAt: instant,
});

export const search = z.object({
  startsAt: instant,
  endsAt: instant,
  branch: z.string().optional(),
  category: z.enum(CATEGORIES).optional(),
});

export const bookingRequest = z.object({
  plate,
  startsAt: instant,
  endsAt: instant,
  extras: z
    .array(z.enum(EXTRA_CODES))
    .default([])
    .transform((codes) => [...new Set(codes)]),
});

export const extension = z.object({ endsAt: instant });

export const readings = z.object({
  odometerKm: kilometres,
  fuelEighths: z.coerce.number().int().min(0).max(FULL_TANK_EIGHTHS),
});

export const returnReport = readings.extend({
  damage: z.array(z.object({ description: text, repair: amount })).default([]),
});

export const charge = z.object({ kind: z.enum(['damage', 'cleaning']), description: text, amount });
export const deduction = z.object({ amount, requestId: text, reason: text });

export const prices = z.object({ dailyRate: amount, deposit: amount });
export const transfer = z.object({ branchCode: text });

export const vehicle = prices.extend({
  plate,
  model: text,
  category: z.enum(CATEGORIES),
  seats: z.number().int().min(2).max(9),
  branchCode: text,
  odometerKm: kilometres,
});

export const workshopVisit = z.object({ plate, work: text, startsAt: instant, endsAt: instant });
export const finishedWork = z.object({ cost: amount, wasService: z.boolean().default(false) });
