import { Refused } from '../../core/answer.js';
import type { Account } from '../account.js';
import type { AlipayCertificates } from './issue.js';

/** The SNs that a request names. With neither, it is in key mode. */
export interface ClaimedCertificates {
  appSn: string | undefined;
  rootSn: string | undefined;
}

export function requireCertificates({ certificates }: Account): AlipayCertificates {
  if (certificates) return certificates;
  throw new Refused(
    'isv.invalid-parameter',
    'This app has no certificates. Configure the Alipay public key, or start the simulator with certificates.',
  );
}

export function checkCertificates(account: Account, { appSn, rootSn }: ClaimedCertificates): void {
  if (!appSn && !rootSn) return;
  const { app, root } = requireCertificates(account);
  if (!appSn) throw new Refused('isv.missing-app-cert-sn', "The app certificate's SN is required.");
  if (!rootSn) throw new Refused('isv.missing-alipay-root-cert-sn', "The root certificate's SN is required.");
  if (appSn !== app.sn)
    throw new Refused('isv.invalid-app-cert-sn', `The app certificate's SN is ${app.sn}.`);
  if (rootSn !== root.sn) {
    throw new Refused('isv.invalid-alipay-root-cert-sn', `The root certificate's SN is ${root.sn}.`);
  }
}

/** Only for a request in certificate mode, because an SDK in key mode would take it for signed text. */
export function replySn(
  { certificates }: Account,
  { appSn, rootSn }: ClaimedCertificates,
): string | undefined {
  return appSn || rootSn ? certificates?.alipay.sn : undefined;
}
