import { rpc, yuan } from '../club.js';
import { Page, view } from '../runtime.js';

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
    if (resultCode === '9000') this.setData({ status: 'enrolled' });
    await rpc('enrolment.check', { ref, resultCode });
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
