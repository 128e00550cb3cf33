import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, UsageError } from '../../../support/errors.js';
import type { AlipayCertificates } from './issue.js';

const FILES = [
  ['ALIPAY_APP_CERT_PATH', 'app', 'paygym-app.crt'],
  ['ALIPAY_PUBLIC_CERT_PATH', 'alipay', 'paygym-alipay.crt'],
  ['ALIPAY_ROOT_CERT_PATH', 'root', 'paygym-root.crt'],
] as const;

/** Gives the variables that name the files. The names are not Alipay's, so no real certificate is overwritten. */
export async function writeCertificates(
  certificates: AlipayCertificates,
  folder: string,
): Promise<Record<string, string>> {
  const env: Record<string, string> = {};
  try {
    await mkdir(folder, { recursive: true });
    for (const [variable, role, name] of FILES) {
      const path = resolve(folder, name);
      await writeFile(path, certificates[role].pem);
      env[variable] = path;
    }
  } catch (error) {
    throw new UsageError(
      `Cannot write the certificates to ${folder}: ${messageOf(error)}. Name a folder that you can write to.`,
    );
  }
  return env;
}
