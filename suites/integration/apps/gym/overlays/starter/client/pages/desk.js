import { rpc, yuan } from '../club.js';
import { Page, view } from '../runtime.js';

function action({ ref, status }) {
  if (status === 'due') return view`<button data-tap="takeCash" data-ref="${ref}">Take cash</button>`;
  return view`<span class="tag">${status}</span>`;
}

const enrolmentRow = (enrolment) => view`
  <li class="row">
    <span><b>${enrolment.ref}</b><small>${enrolment.plan} · ${yuan(enrolment.feeYuan)}</small></span>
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

  render: ({ enrolments }) => view`<h1>Front desk</h1><ul>${enrolments.map(enrolmentRow)}</ul>`,
});
