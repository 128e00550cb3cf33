// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** `PaymentIntent` becomes `payment_intent`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `PaymentIntent` becomes `payment intent`. */
export function nounOf(name: string): string {
  return snakeCase(name).replace(/[_.]/g, ' ');
}

/** As on Stripe's own site, whose addresses models know. */
export function folderOf(resourceName: string): string {
  return `api/${snakeCase(resourceName)}s`;
}

/** A Node SDK method's name everywhere else: in page paths, in titles and in Python. */
export function actionOf(methodName: string): string {
  return methodName === 'del' ? 'delete' : snakeCase(methodName);
}
