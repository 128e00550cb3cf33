/** The day book's account for each way of paying. */
export const ACCOUNTS = { cash: 'drawer' } as const;

export type Method = keyof typeof ACCOUNTS;

/** Only a `taken` tender counts. A `handed-back` one was on a bill that was then voided. */
export type TenderStatus = 'taken' | 'handed-back';
