// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AlipayGateway } from 'paygym/gateways';
import type { ClientOutcome, Wallet } from './gateway.js';

const CLIENT_CODES: Readonly<Record<ClientOutcome, string>> = {
  success: '9000',
  processing: '8000',
  unknown: '6004',
  failed: '4000',
  cancelled: '6001',
};

export function alipayWallet(gateway: AlipayGateway): Wallet {
  const { buyer } = gateway;
  return {
    paymentCode: (behaviour, name) => buyer.paymentCode({ behaviour, buyer: name }),
    authCode: (name) => buyer.authCode(name),
    identity: (name) => buyer.identity(name),
    clientCode: (outcome) => CLIENT_CODES[outcome],
    passwordPageUrl: (id) => `${gateway.url}/wallet/sheet?tradeNO=${gateway.trade(id)?.tradeNo}`,

    async subjectShownIn(sheet) {
      const title = sheet.locator('[data-subject]');
      if (!(await title.isVisible())) return undefined;
      return (await title.getAttribute('data-subject')) ?? undefined;
    },

    async answerSheet(sheet, { agrees, reports }) {
      if (reports) await sheet.getByLabel('Result code for the app').selectOption(CLIENT_CODES[reports]);
      const button = agrees
        ? sheet.getByRole('button').first()
        : sheet.getByRole('button', { name: 'Cancel' });
      await button.click();
    },
  };
}
