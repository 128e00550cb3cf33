// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { rpc, yuan } from '../club.js';
import { Page, view } from '../runtime.js';

const MAY_BE_PAID = ['9000', '8000', '6004'];
const CHECKS = 5;
const CHECK_INTERVAL_MS = 1000;

const whileDue = ({ terms }) => view`
  <button class="primary" data-tap="pay">Pay with Alipay</button>
  <p>Or show this page at the desk within 45 minutes, and pay there.</p>
  <form class="panel">
    <label>Terms <input name="terms" type="number" min="1" max="24" value="${terms}"></label>
    <button data-tap="amend">Change terms</button>
    <button data-tap="withdraw">Withdraw</button>
  </form>`;

Page({
  async onLoad({ ref }) {
    this.setData(await rpc('enrolment.show', { ref }));
  },

  async pay() {
    const { ref } = this.data;
    const { authCode } = await my.getAuthCode({ scopes: 'auth_base' });
    const { tradeNo } = await rpc('enrolment.pay', { ref, authCode });
    const { resultCode } = await my.tradePay({ tradeNO: tradeNo });
    // The wallet's code proves nothing. It only says whether the server's answer is worth waiting for.
    await this.askServer();
    if (MAY_BE_PAID.includes(resultCode)) await this.awaitPayment();
  },

  async askServer() {
    this.setData(await rpc('enrolment.check', { ref: this.data.ref }));
  },

  async awaitPayment() {
    for (let checks = 0; checks < CHECKS && this.data.status === 'due'; checks++) {
      my.showToast({ content: 'Alipay is still processing your payment.' });
      await new Promise((resolve) => setTimeout(resolve, CHECK_INTERVAL_MS));
      await this.askServer();
    }
  },

  async amend({ terms }) {
    this.setData(await rpc('enrolment.amend', { ref: this.data.ref, terms: Number(terms) }));
  },

  async withdraw() {
    this.setData(await rpc('enrolment.withdraw', { ref: this.data.ref }));
  },

  render: (enrolment) => view`
    <h1>${enrolment.plan}</h1>
    <ul>
      <li class="row">
        ${enrolment.ref}
        <span class="tag" data-enrolment-status="${enrolment.status}">${enrolment.status}</span>
      </li>
      <li class="row">Membership <span>${enrolment.days} days</span></li>
      <li class="row">Joining fee <span>${yuan(enrolment.joiningYuan)}</span></li>
      <li class="row">In all <b>${yuan(enrolment.feeYuan)}</b></li>
    </ul>
    ${enrolment.status === 'due' ? whileDue(enrolment) : ''}`,
});
