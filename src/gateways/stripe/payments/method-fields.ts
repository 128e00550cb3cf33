// The parameters that describe a payment method.
import { type Address, address, clearableText, email, NO_ADDRESS } from '../wire/fields.js';
import { clearable, group, oneOf } from '../wire/schema.js';

export interface BillingDetails {
  address: Address | null;
  email: string | null;
  name: string | null;
  phone: string | null;
  tax_id: string | null;
}

export const NO_BILLING_DETAILS: BillingDetails = {
  address: NO_ADDRESS,
  email: null,
  name: null,
  phone: null,
  tax_id: null,
};

/** Stripe's types other than `card`. An intent may list them, but none can be made. */
export const OTHER_METHOD_TYPES: string[] = `
  acss_debit affirm afterpay_clearpay alipay alma amazon_pay au_becs_debit bacs_debit bancontact billie bizum
  blik boleto card_present cashapp crypto custom customer_balance eps fpx giropay grabpay ideal interac_present
  kakao_pay klarna konbini kr_card link mb_way mobilepay multibanco naver_pay nz_bank_account oxxo p24
  pay_by_bank payco paynow paypal paypay payto pix promptpay revolut_pay samsung_pay satispay scalapay
  sepa_debit sequra sofort sunbit swish twint upi us_bank_account wechat_pay wero zip
`
  .trim()
  .split(/\s+/);

export const methodType = oneOf(['card', ...OTHER_METHOD_TYPES]);
export const allowRedisplay = oneOf(['always', 'limited', 'unspecified']);

export const billingDetails = group({
  address: clearable(address),
  email: clearable(email),
  name: clearableText,
  phone: clearableText,
  tax_id: clearableText,
});
