// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Fields } from '../alipay/call.ts';
import { requireAlipay } from '../alipay/client.ts';
import { findAttemptOfTrade } from './attempts.ts';
import { settle } from './settle.ts';

/** True when the notification is genuine and whatever it calls for has been committed. */
export function receiveNotification(fields: Fields): boolean {
  const { appId, sellerId } = requireAlipay();
  if (!isSignedByAlipay(fields)) return false;
  // Alipay signs for every merchant, so a good signature does not show that the money is ours.
  if (fields.app_id !== appId) return false;
  if (fields.seller_id !== sellerId) return false;

  const attempt = findAttemptOfTrade(fields.out_trade_no ?? '');
  if (!attempt) return false;
  // Refunds are announced with a trade status too. By then the payment is recorded, so they change nothing.
  return settle(attempt, fields) !== 'unknown';
}

function isSignedByAlipay(fields: Fields): boolean {
  try {
    // The older checkNotifySign decodes every value a second time, which breaks on a `%`.
    return requireAlipay().sdk.checkNotifySignV2(fields);
  } catch {
    // The SDK throws on a sign_type that it does not know.
    return false;
  }
}
