import { type Field, matching } from './schema.js';

/** The version of a request that names none, and of an account's events. */
export const CURRENT_VERSION = '2026-12-16.endive';

/** It starts with a date, so versions can be compared as text. */
export const versionName: Field<string> = matching(
  /^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(\.[a-z]+)?$/,
  `an API version such as ${CURRENT_VERSION}`,
);
