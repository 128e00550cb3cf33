// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The starter's prices, for working out what is owed without asking the app.

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** The terms of every booking that the driver makes. */
export const HIRE_DAYS = 3;
export const DAILY_RATE_MINOR = 19_933;

export const WAIVER_EXCESS_MINOR = 15_000;
export const EIGHTH_OF_FUEL_MINOR = 5850;
export const FREE_KM = HIRE_DAYS * 250;
export const FURTHER_KM_MINOR = 115;

const WAIVER_PER_DAY_MINOR = 5000;
const RENT_MINOR = (DAILY_RATE_MINOR + WAIVER_PER_DAY_MINOR) * HIRE_DAYS;
export const NO_SHOW_FEE_MINOR = Math.floor((RENT_MINOR * 15) / 100);
