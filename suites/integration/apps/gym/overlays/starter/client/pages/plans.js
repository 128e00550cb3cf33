import { rpc, yuan } from '../club.js';
import { Page, view } from '../runtime.js';

const planRow = ({ id, name, days, priceYuan, joiningYuan }) => view`
  <li class="row">
    <span>
      <b>${name} · ${yuan(priceYuan)}</b>
      <small>${days} days${joiningYuan > 0 ? `, plus ${yuan(joiningYuan)} for newcomers` : ''}</small>
    </span>
    <button data-tap="choose" data-id="${id}">Choose</button>
  </li>`;

Page({
  async onLoad() {
    this.setData(await rpc('plan.list'));
  },

  async choose({ id }) {
    const { ref } = await rpc('enrolment.place', { planId: Number(id) });
    my.navigateTo({ url: `/pages/enrolment?ref=${ref}` });
  },

  render: ({ plans }) => view`<h1>Plans</h1><ul>${plans.map(planRow)}</ul>`,
});
