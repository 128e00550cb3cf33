import { randomBytes } from 'node:crypto';
import { Refused } from '../../core/answer.js';
import type { Account } from '../account.js';
import { type BusinessFields, invalidParameter } from './business-fields.js';
import type { ServerMethod } from './method.js';
import { readOrder } from './order.js';
import { tradeNumbers } from './trade-methods.js';

const TOKEN_LIFE_SECONDS = 1_296_000;

export const create: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run(call, { account, core, trades }) {
    const order = readOrder(call, 'JSAPI_PAY', core.clock.now());
    if (call.fields.required('op_app_id') !== account.appId) {
      throw new Refused('ACQ.UNBOUND_APPLICATION', "op_app_id must be the mini-program's id, ALIPAY_APP_ID.");
    }
    return tradeNumbers(trades.open({ ...order, buyerId: readBuyer(call.fields, account) }));
  },
};

export const oauthToken: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { account }) {
    if (fields.optional('grant_type') !== 'authorization_code') {
      throw new Refused(
        'isv.grant-type-invalid',
        'grant_type must be authorization_code. On the form gateway it and code go outside biz_content.',
      );
    }
    const buyerId = account.codes.useAuthCode(fields.optional('code') ?? '');
    return {
      // Unlike every other success, this one has neither.
      code: undefined,
      msg: undefined,
      user_id: buyerId,
      open_id: account.openIdOf(buyerId),
      access_token: `authbse${randomBytes(16).toString('hex')}`,
      expires_in: TOKEN_LIFE_SECONDS,
    };
  },
};

function readBuyer(fields: BusinessFields, account: Account): string {
  const userId = fields.optional('buyer_id');
  const openId = fields.optional('buyer_open_id');
  if (!userId && !openId) throw invalidParameter('Either buyer_id or buyer_open_id is required.');
  const buyerId = account.buyerIds.find(
    (id) => (!userId || userId === id) && (!openId || openId === account.openIdOf(id)),
  );
  if (buyerId) return buyerId;
  throw new Refused(
    'ACQ.BUYER_NOT_EXIST',
    'There is no such buyer. buyer_id takes a user_id, and buyer_open_id an open_id, from alipay.system.oauth.token.',
  );
}
