import { dayAndHour, rpc } from '../club.js';
import { Page, view } from '../runtime.js';

const classRow = ({ id, title, trainer, startsAt, placesLeft, isBooked }) => view`
  <li class="row">
    <span><b>${title}</b><small>${dayAndHour(startsAt)} · ${trainer} · ${placesLeft} left</small></span>
    ${isBooked ? view`<span class="tag">booked</span>` : view`<button data-tap="book" data-id="${id}">Book</button>`}
  </li>`;

Page({
  async onLoad() {
    this.setData(await rpc('class.timetable'));
  },

  async book({ id }) {
    await rpc('class.book', { classId: Number(id) });
    await this.onLoad();
  },

  render: ({ classes }) => view`<h1>Classes</h1><ul>${classes.map(classRow)}</ul>`,
});
