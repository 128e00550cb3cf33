import { rpc } from '../club.js';
import { Page, view } from '../runtime.js';

Page({
  async onLoad() {
    this.setData({});
  },

  async signIn({ phone, pin }) {
    const { role } = await rpc('member.signIn', { phone, pin });
    my.navigateTo({ url: role === 'desk' ? '/pages/desk' : '/pages/card' });
  },

  async join({ phone, pin, name, referrerPhone }) {
    await rpc('member.join', { phone, pin, name, referrerPhone });
    my.navigateTo({ url: '/pages/plans' });
  },

  render: () => view`
    <h1>Welcome</h1>
    <form class="panel">
      <label>Mobile number <input name="phone" type="tel"></label>
      <label>Six-digit PIN <input name="pin" type="password" inputmode="numeric"></label>
      <button class="primary" data-tap="signIn">Sign in</button>
      <h2>New here?</h2>
      <label>Your name <input name="name"></label>
      <label>The number of the friend who sent you <input name="referrerPhone" type="tel"></label>
      <button data-tap="join">Join the club</button>
    </form>`,
});
