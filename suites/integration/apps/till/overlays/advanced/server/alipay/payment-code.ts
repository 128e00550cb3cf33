// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const PAYMENT_CODE = /^(?:2[5-9]|30)\d{14,22}$/;

/** A scanner types into whichever field has the focus, so a code can turn up anywhere in a request. */
export function withoutPaymentCodes(text: string): string {
  return text.replace(/\d{16,}/g, '****');
}
