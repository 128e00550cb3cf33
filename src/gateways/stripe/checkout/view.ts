// Everything that a buyer can see or reach on a Checkout page, and nothing else. The page is drawn from this alone,
// so two sessions give the same page exactly when their views are equal. It therefore holds no id, key or URL that
// the buyer cannot see, spells every default out, and gives dates as the days that are shown.

/** `YYYY-MM-DD`, in UTC. */
export type Day = string;

export interface Interval {
  unit: 'day' | 'week' | 'month' | 'year';
  count: number;
}

export interface QuantityRange {
  minimum: number;
  maximum: number;
}

export interface ItemView {
  name: string;
  description: string | null;
  unitMinor: number;
  quantity: number;
  /** Null for a one-time price. */
  interval: Interval | null;
  /** Null when the buyer cannot change the quantity. */
  range: QuantityRange | null;
}

/** An add-on. It counts towards the totals only once it is added. */
export interface OfferView extends ItemView {
  isAdded: boolean;
}

export interface DiscountView {
  /** The promotion code, or else the coupon's name. */
  label: string;
  /** Null for a fixed amount. */
  percentOff: number | null;
  amountMinor: number;
  isRemovable: boolean;
}

export interface Duration {
  unit: 'hour' | 'day' | 'business_day' | 'week' | 'month';
  value: number;
}

export interface ShippingOptionView {
  name: string;
  amountMinor: number;
  atLeast: Duration | null;
  atMost: Duration | null;
  isSelected: boolean;
}

export interface RecurringView {
  /** What each full period costs. */
  amountMinor: number;
  interval: Interval;
  start:
    | { kind: 'today' }
    | { kind: 'trial'; days: number; firstChargeOn: Day }
    | { kind: 'anchor'; isProrated: boolean; firstChargeOn: Day };
}

export interface SummaryView {
  currency: string;
  items: ItemView[];
  offers: OfferView[];
  subtotalMinor: number;
  acceptsPromotionCode: boolean;
  discount: DiscountView | null;
  /** Null without shipping options. */
  shippingMinor: number | null;
  /** Null without automatic tax. */
  tax: { amountMinor: number | 'awaiting-address' } | null;
  dueTodayMinor: number;
  recurring: RecurringView | null;
}

export type CustomFieldView = { label: string; isOptional: boolean } & (
  | {
      type: 'text' | 'numeric';
      minimumLength: number | null;
      maximumLength: number | null;
      preset: string | null;
    }
  /** Labels only. `preset` is a place in the list. */
  | { type: 'dropdown'; options: string[]; preset: number | null }
);

export interface FormView {
  /** An address that is filled in and cannot be changed. */
  lockedEmail: string | null;
  asksPhone: boolean;
  /** Country codes, sorted. Null when no shipping address is asked for. */
  shippingCountries: string[] | null;
  shippingOptions: ShippingOptionView[];
  customFields: CustomFieldView[];
  /** Payment method types in the order shown. Empty when no method is asked for. */
  methods: string[];
  billingAddress: 'country-and-postal-code' | 'full';
  taxId: 'none' | 'optional' | 'required';
  offersMarketing: boolean;
  requiresTerms: boolean;
  /** The notice that the payment details are kept. */
  savingNotice: 'none' | 'saved' | 'saved-for-future-payments';
  offersToSaveCard: boolean;
  texts: {
    shippingAddress: string | null;
    submit: string | null;
    afterSubmit: string | null;
    terms: string | null;
  };
  button: 'pay' | 'book' | 'donate' | 'subscribe' | 'start-trial' | 'save';
}

export const LANGUAGES = ['en', 'de', 'fr', 'ja', 'ko', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface CheckoutView {
  merchant: string;
  /** A locale without a translation shows as English. */
  language: Language;
  hasBackLink: boolean;
  /** Null in setup mode. */
  summary: SummaryView | null;
  form: FormView;
}
