import { rpc } from '../club.js';
import { Page, view } from '../runtime.js';

const trainerRow = ({ name, speciality }) => view`<li class="row"><b>${name}</b>${speciality}</li>`;

Page({
  async onLoad() {
    this.setData(await rpc('trainer.list'));
  },

  render: ({ trainers }) => view`<h1>Trainers</h1><ul>${trainers.map(trainerRow)}</ul>`,
});
