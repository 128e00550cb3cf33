// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export interface Resource {
  /** The SDKs' class name, such as `PaymentIntent`. Files, paths and titles all follow from it. */
  name: string;
  /** The methods to document, by their names in the Node SDK. */
  methods: readonly string[];
}

const USUAL_METHODS = ['create', 'retrieve', 'update', 'list'];

/** What the simulator serves. A method that it would refuse gets no page. */
export const RESOURCES: readonly Resource[] = [
  { name: 'Charge', methods: [...USUAL_METHODS, 'capture'] },
  { name: 'Refund', methods: USUAL_METHODS },
  { name: 'Customer', methods: [...USUAL_METHODS, 'del'] },
  { name: 'Token', methods: ['create', 'retrieve'] },
  { name: 'PaymentMethod', methods: [...USUAL_METHODS, 'attach', 'detach'] },
  { name: 'PaymentIntent', methods: [...USUAL_METHODS, 'confirm', 'capture', 'cancel'] },
  { name: 'SetupIntent', methods: [...USUAL_METHODS, 'confirm', 'cancel'] },
  { name: 'Product', methods: [...USUAL_METHODS, 'del'] },
  { name: 'Price', methods: USUAL_METHODS },
  { name: 'Coupon', methods: [...USUAL_METHODS, 'del'] },
  { name: 'PromotionCode', methods: USUAL_METHODS },
  { name: 'ShippingRate', methods: USUAL_METHODS },
  { name: 'Event', methods: ['retrieve', 'list'] },
  { name: 'WebhookEndpoint', methods: [...USUAL_METHODS, 'del'] },
];
