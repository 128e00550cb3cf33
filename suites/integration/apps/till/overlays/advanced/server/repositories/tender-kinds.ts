// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** The day book's account for each way of paying. */
export const ACCOUNTS = { cash: 'drawer', alipay: 'alipay' } as const;

export type Method = keyof typeof ACCOUNTS;

/**
 * Only a `taken` tender counts. A `handed-back` one was on a bill that was then voided. An Alipay tender is `waiting`
 * until its result is known, and `cancelling` from when the till gives it up until Alipay has confirmed that.
 */
export type TenderStatus = 'taken' | 'handed-back' | 'waiting' | 'cancelling' | 'failed';

export function isUnresolved({ status }: { status: TenderStatus }): boolean {
  return status === 'waiting' || status === 'cancelling';
}
