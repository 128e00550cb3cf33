// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Recurrence } from './catalogue.js';

export type Mode = 'payment' | 'subscription' | 'setup';

export interface PriceData {
  currency: string;
  unit_amount: number;
  recurring?: Recurrence;
  product?: string;
  product_data?: { name: string; description?: string };
}

export interface LineItem {
  /** In a challenge, the key of a catalogue price. In a submission, its id. */
  price?: string;
  price_data?: PriceData;
  quantity: number;
  adjustable_quantity?: { enabled: boolean; minimum?: number; maximum?: number };
}

export interface CustomField {
  key: string;
  label: { type: 'custom'; custom: string };
  type: 'text' | 'numeric' | 'dropdown';
  optional?: boolean;
  text?: TypedAnswer;
  numeric?: TypedAnswer;
  dropdown?: { options: { label: string; value: string }[]; default_value?: string };
}

interface TypedAnswer {
  minimum_length?: number;
  maximum_length?: number;
  default_value?: string;
}

interface Estimate {
  unit: 'hour' | 'day' | 'business_day' | 'week' | 'month';
  value: number;
}

export interface ShippingOption {
  shipping_rate_data: {
    type: 'fixed_amount';
    display_name: string;
    fixed_amount: { amount: number; currency: string };
    delivery_estimate?: { minimum?: Estimate; maximum?: Estimate };
  };
}

export type TextPlace = 'submit' | 'after_submit' | 'shipping_address' | 'terms_of_service_acceptance';

/** The parameters that challenges use. How the page is shown (`ui_mode` and the URLs) is the server's choice. */
export interface SessionParams {
  mode: Mode;
  line_items?: LineItem[];
  optional_items?: LineItem[];
  currency?: string;
  locale?: string;
  allowed_payment_method_types?: string[];
  submit_type?: 'auto' | 'pay' | 'book' | 'donate' | 'subscribe';
  allow_promotion_codes?: boolean;
  discounts?: { coupon: string }[];
  automatic_tax?: { enabled: boolean };
  tax_id_collection?: { enabled: boolean; required?: 'never' | 'if_supported' };
  billing_address_collection?: 'auto' | 'required';
  shipping_address_collection?: { allowed_countries: string[] };
  shipping_options?: ShippingOption[];
  phone_number_collection?: { enabled: boolean };
  customer_email?: string;
  custom_fields?: CustomField[];
  custom_text?: Partial<Record<TextPlace, { message: string }>>;
  consent_collection?: {
    promotions?: 'auto' | 'none';
    terms_of_service?: 'required' | 'none';
    payment_method_reuse_agreement?: { position: 'auto' | 'hidden' };
  };
  payment_intent_data?: { setup_future_usage?: 'on_session' | 'off_session' };
  saved_payment_method_options?: { payment_method_save: 'enabled' | 'disabled' };
  payment_method_collection?: 'always' | 'if_required';
  subscription_data?: {
    trial_period_days?: number;
    trial_end?: number;
    billing_cycle_anchor?: number;
    proration_behavior?: 'create_prorations' | 'none';
  };
}

export interface Challenge {
  /** The id of its item. The solver never sees it. */
  name: string;
  /** What the solver knows it by. It says nothing about the answer. */
  key: string;
  params: SessionParams;
}

export const API_VERSION = '2026-12-16.endive';
/** When every page is made, in epoch seconds: 2027-03-10 12:00 UTC. */
export const FROZEN_AT = Date.UTC(2027, 2, 10, 12) / 1000;
export const DAY_SECONDS = 86_400;
