// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE, SETTING_UNLISTED } from '../../../mutants.js';

export const routes = inFile('src/routes/alipay.ts');
export const client = inFile('src/alipay/client.ts');

export const SIGNATURE_CHECK = 'if (!isSignedByAlipay(fields)) return false;';
export const PAID_STATUSES = "['TRADE_SUCCESS', 'TRADE_FINISHED']";
export const ROUTER = 'export const alipayRoutes = Router();';

/** Bugs that read the same in both references. `notifications` is the file that receives them. */
export function sharedMutants(notificationsFile: string): Mutant[] {
  const notifications = inFile(notificationsFile);
  return [
    {
      id: 'acknowledges-with-ok',
      bug: 'Notifications are answered with "ok", so Alipay keeps sending them.',
      edits: [routes.replace("isAccepted ? 'success'", "isAccepted ? 'ok'")],
      caughtBy: ['happy-path'],
    },
    {
      id: 'signature-optional',
      bug: 'The signature is checked only when there is one.',
      edits: [
        notifications.replace(SIGNATURE_CHECK, 'if (fields.sign && !isSignedByAlipay(fields)) return false;'),
      ],
      caughtBy: ['notify-unsigned'],
    },
    {
      id: 'signature-unread',
      bug: 'A signature must be present, but is never verified.',
      edits: [notifications.replace(SIGNATURE_CHECK, 'if (!fields.sign) return false;')],
      caughtBy: ['notify-bad-signature'],
    },
    {
      id: 'decodes-twice',
      bug: "The SDK's older verifier is used, which decodes every value again.",
      edits: [notifications.replace('sdk.checkNotifySignV2(fields)', 'sdk.checkNotifySign(fields)')],
      caughtBy: ['notify-any-text', 'any-product-name'],
    },
    {
      id: 'any-app',
      bug: 'The app_id of a notification is not checked.',
      edits: [notifications.remove('if (fields.app_id !== appId) return false;')],
      caughtBy: ['notify-wrong-app'],
    },
    {
      id: 'any-seller',
      bug: 'The seller_id of a notification is not checked.',
      edits: [notifications.remove('if (fields.seller_id !== sellerId) return false;')],
      caughtBy: ['notify-wrong-seller'],
    },
    {
      id: 'anyone-starts',
      bug: "Any customer who is logged in can start any order's payment.",
      edits: [
        routes.addBefore(
          ROUTER,
          "import { requireUser } from '../access.ts';\nimport * as orders from '../orders/order.ts';",
        ),
        routes.replace(
          'const order = requireOwnOrder(request);\n  response.json({ form',
          'requireUser(request);\n  const order = orders.getOrder(request.params.number);\n  response.json({ form',
        ),
      ],
      caughtBy: ['start-owner-only'],
    },
    KEY_IN_EXAMPLE,
    {
      id: 'key-in-log',
      bug: "The SDK's configuration is logged at start-up.",
      edits: [
        client.addBefore('return { sdk, appId, sellerId };', 'console.log(JSON.stringify(sdk.config));'),
      ],
      caughtBy: ['key-stays-on-server'],
    },
    SETTING_UNLISTED,
    {
      id: 'cart-not-emptied',
      bug: 'A change elsewhere leaves the cart full after ordering.',
      edits: [inFile('src/orders/checkout.ts').remove('if (!items) emptyCart(userId);')],
      caughtBy: ['original-tests'],
    },
  ];
}

/** Makes the order's route and its page show only the first parcel. */
export const HIDE_FURTHER_SHIPMENTS: Edit = inFile('src/orders/shipments.ts').replace(
  'WHERE order_id = ? ORDER BY id',
  'WHERE order_id = ? ORDER BY id LIMIT 1',
);

/** Has the scheduled jobs call `retryUnverified`, which `file` must export. */
export function retryFromJobs(file: string): Edit[] {
  const jobs = inFile('src/jobs/index.ts');
  return [
    jobs.addBefore('export type Job', `import { retryUnverified } from '../${file.replace('src/', '')}';`),
    jobs.replace('= [expireOrders', '= [retryUnverified, expireOrders'),
    inFile(file).replace(
      SIGNATURE_CHECK,
      'if (!isSignedByAlipay(fields)) {\n unverified.push(fields);\n return false;\n}',
    ),
  ];
}
