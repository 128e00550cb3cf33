import { day, rpc } from '../club.js';
import { Page, view } from '../runtime.js';

function standing({ expiresAt, frozenUntil }) {
  if (frozenUntil > Date.now()) return `Frozen until ${day(frozenUntil)}`;
  return expiresAt > Date.now() ? `Member until ${day(expiresAt)}` : 'No running membership';
}

const grantRow = ({ reason, days }) => view`<li class="row"><span>${reason}</span><b>+${days} days</b></li>`;

const enrolmentRow = ({ ref, days, status }) => view`
  <li class="row"><a href="/pages/enrolment?ref=${ref}">${days} days</a><span class="tag">${status}</span></li>`;

Page({
  async onLoad() {
    this.setData(await rpc('member.card'));
  },

  async freeze({ days }) {
    await rpc('member.freeze', { days: Number(days) });
    await this.onLoad();
  },

  render: (card) => view`
    <section class="panel card">
      <small>No. ${card.id} · ${card.visits} visits</small>
      <h1>${card.name}</h1>
      ${standing(card)}
    </section>
    <p>Send us a friend, and get a week free when they buy their first plan.</p>
    <h2>Your days</h2>
    <ul>${card.grants.map(grantRow)}</ul>
    <h2>Enrolments</h2>
    <ul>${card.enrolments.map(enrolmentRow)}</ul>
    <form class="panel">
      <label>Going away? Days to freeze <input name="days" type="number" value="14"></label>
      <button data-tap="freeze">Freeze membership</button>
    </form>`,
});
