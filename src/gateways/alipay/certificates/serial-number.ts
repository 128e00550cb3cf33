import { createHash } from 'node:crypto';

/** A name's attributes in certificate order, such as `['C', 'CN']` first. */
export type DistinguishedName = readonly (readonly [attribute: string, value: string])[];

/** What Alipay calls a certificate's SN: a digest of its issuer and its serial. */
export function certificateSn(issuer: DistinguishedName, serial: bigint): string {
  const name = issuer.map(([attribute, value]) => `${attribute}=${value}`).reverse();
  return createHash('md5')
    .update(`${name.join(',')}${serial}`)
    .digest('hex');
}
