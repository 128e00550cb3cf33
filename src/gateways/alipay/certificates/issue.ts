import { randomBytes } from 'node:crypto';
import forge from 'node-forge';
import { type AlipayKeys, generateRsaPair, type KeyPair, toPem } from '../keys.js';
import { certificateSn, type DistinguishedName } from './serial-number.js';

export interface Certificate {
  pem: string;
  sn: string;
}

/** The three files of certificate mode. They certify the same keys that key mode uses. */
export interface AlipayCertificates {
  app: Certificate;
  alipay: Certificate;
  root: Certificate;
}

const ROOT_NAME = nameOf('Simulated Root');
// SDKs compare these with their own clock, whatever the gateway's says.
const VALIDITY = { notBefore: new Date('2020-01-01T00:00:00Z'), notAfter: new Date('2049-01-01T00:00:00Z') };

export async function issueCertificates(keys: AlipayKeys, appId: string): Promise<AlipayCertificates> {
  const authority = await generateRsaPair();
  return {
    app: issue(nameOf(appId), keys.app, authority),
    alipay: issue(nameOf('Simulated Alipay'), keys.alipay, authority),
    root: issue(ROOT_NAME, authority, authority),
  };
}

function issue(subject: DistinguishedName, holder: KeyPair, authority: KeyPair): Certificate {
  const attributes = (name: DistinguishedName): forge.pki.CertificateField[] => {
    return name.map(([shortName, value]) => ({ shortName, value }));
  };
  // Positive, and too long for a 64-bit number, as Alipay's are.
  const serialHex = `20${randomBytes(15).toString('hex')}`;
  const certificate = forge.pki.createCertificate();
  certificate.serialNumber = serialHex;
  certificate.validity = VALIDITY;
  certificate.publicKey = forge.pki.publicKeyFromPem(toPem(holder.publicKey));
  certificate.setSubject(attributes(subject));
  certificate.setIssuer(attributes(ROOT_NAME));
  certificate.setExtensions([{ name: 'basicConstraints', cA: holder === authority }]);
  certificate.sign(forge.pki.privateKeyFromPem(toPem(authority.privateKey)), forge.md.sha256.create());
  return {
    pem: forge.pki.certificateToPem(certificate).replaceAll('\r\n', '\n'),
    sn: certificateSn(ROOT_NAME, BigInt(`0x${serialHex}`)),
  };
}

function nameOf(commonName: string): DistinguishedName {
  return [
    ['C', 'CN'],
    ['O', 'paygym'],
    ['CN', commonName],
  ];
}
