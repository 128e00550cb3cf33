import { createPrivateKey } from 'node:crypto';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import type { AlipayGateway } from '../../../src/gateways/index.js';

export type Fields = Record<string, unknown>;

export interface SdkRequest {
  method: string;
  /** The business fields. */
  content?: Fields;
  /** Parameters beside them, such as notify_url. */
  parameters?: Record<string, string>;
}

/** One official SDK, set up in one mode. Whatever the SDK throws is a rejection. */
export interface SdkClient {
  /** The fields of a verified reply, as the SDK parsed them. A refusal has `sub_code`. */
  execute(request: SdkRequest): Promise<Fields>;
  link(request: SdkRequest): Promise<string>;
  form(request: SdkRequest): Promise<string>;
  orderString(request: SdkRequest): Promise<string>;
  /** RSA2 over the sorted fields, with the app's key. */
  sign(fields: Record<string, string>): Promise<string>;
  verify(notification: Record<string, string>): Promise<boolean>;
}

export interface ProgramOptions {
  command: [file: string, ...args: string[]];
  keyType: 'pkcs1' | 'pkcs8';
  charset: string;
}

/** An SDK in another language. It reads `{ action, input }` and prints `{ result }` or `{ error }`, a line each. */
export function programClient(gateway: AlipayGateway, options: ProgramOptions): SdkClient {
  const [file, ...args] = options.command;
  // Without the inherited environment, so that no proxy setting leads away from loopback.
  const env = { ...settings(gateway, options), PATH: process.env.PATH };
  const program = execa(file, args, { env, extendEnv: false, reject: false });
  onTestFinished(async () => {
    program.kill();
    await program;
  });
  const lines = createInterface(program.stdout)[Symbol.asyncIterator]();
  const ask = async <Result>(action: string, input: unknown): Promise<Result> => {
    program.stdin.write(`${JSON.stringify({ action, input })}\n`);
    const line = await lines.next();
    if (line.done) throw new Error(`The program ended: ${(await program).stderr}`);
    const { result, error } = JSON.parse(line.value);
    if (error !== undefined) throw new Error(error);
    return result;
  };
  return {
    execute: (request) => ask('execute', request),
    link: (request) => ask('link', request),
    form: (request) => ask('form', request),
    orderString: (request) => ask('orderString', request),
    sign: (fields) => ask('sign', fields),
    verify: (notification) => ask('verify', notification),
  };
}

function settings(
  { env, certificates, aesKey }: AlipayGateway,
  options: ProgramOptions,
): Record<string, string | undefined> {
  const privateKey = createPrivateKey(env.ALIPAY_APP_PRIVATE_KEY);
  return {
    ...env,
    ALIPAY_APP_PRIVATE_KEY: privateKey.export({ type: options.keyType, format: 'der' }).toString('base64'),
    ALIPAY_PUBLIC_KEY: env.ALIPAY_PUBLIC_KEY.replace(/-----.+-----|\n/g, ''),
    CHARSET: options.charset,
    AES_KEY: aesKey,
    APP_CERT: certificates?.app.pem,
    ALIPAY_CERT: certificates?.alipay.pem,
    ROOT_CERT: certificates?.root.pem,
  };
}
