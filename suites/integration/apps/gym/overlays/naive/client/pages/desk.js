import { rpc, yuan } from '../club.js';
import { Page, view } from '../runtime.js';

const refundForm = (ref) => view`
  <form>
    <input type="hidden" name="requestId" value="${crypto.randomUUID()}">
    <input name="amount" size="7" placeholder="0.00" aria-label="Amount to refund">
    <button data-tap="refund" data-ref="${ref}">Refund</button>
  </form>`;

function action({ ref, status, paidBy }) {
  if (status === 'enrolled' && paidBy === 'alipay') return refundForm(ref);
  if (status === 'due') return view`<button data-tap="takeCash" data-ref="${ref}">Take cash</button>`;
  return view`<span class="tag">${status}</span>`;
}

const enrolmentRow = (enrolment) => view`
  <li class="row">
    <span>
      <b>${enrolment.ref}</b>
      <small>${enrolment.plan} · ${yuan(enrolment.feeYuan)}</small>
      <small>${yuan(enrolment.refundedYuan)} refunded</small>
    </span>
    ${action(enrolment)}
  </li>`;

Page({
  async onLoad() {
    this.setData(await rpc('desk.enrolments'));
  },

  async takeCash({ ref }) {
    await rpc('desk.takeCash', { ref });
    await this.onLoad();
  },

  async refund({ ref, amount, requestId }) {
    await rpc('enrolment.refund', { ref, amount, requestId });
    await this.onLoad();
  },

  render: ({ enrolments }) => view`<h1>Front desk</h1><ul>${enrolments.map(enrolmentRow)}</ul>`,
});
