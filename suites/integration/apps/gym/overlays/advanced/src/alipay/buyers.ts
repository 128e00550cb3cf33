// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Refusal } from '../call.ts';
import { callAlipay } from './api.ts';

/** The user id of the Alipay account that a code from `my.getAuthCode` stands for. */
export async function identifyBuyer(authCode: string): Promise<string> {
  const request = { grant_type: 'authorization_code', code: authCode };
  const answer = await callAlipay('alipay.system.oauth.token', request);
  if (answer.kind === 'ok' && typeof answer.fields.user_id === 'string') return answer.fields.user_id;
  if (answer.kind === 'refused') throw new Refusal(400, 'Alipay did not recognise you. Please try again.');
  throw new Refusal(502, 'Alipay is not answering. Please try again.');
}
