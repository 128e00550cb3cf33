import type { Branch } from '../../domain/fleet.ts';
import type { Period } from '../../domain/period.ts';
import { EXTRA_CODES, EXTRAS } from '../../domain/tariff.ts';
import type { Offer } from '../../services/fleet-service.ts';
import type { Page } from './layout.ts';
import { apiForm, field, type Markup, markup } from './markup.ts';

interface SearchForm {
  from: string;
  days: number;
  branch: string;
}

function offerCard(
  { vehicle, days, rent, deposit }: Offer,
  period: Period,
  branches: readonly Branch[],
): Markup {
  const hidden = Object.entries({
    plate: vehicle.plate,
    startsAt: new Date(period.startsAt).toISOString(),
    endsAt: new Date(period.endsAt).toISOString(),
  }).map(([name, value]) => markup`<input type="hidden" name="${name}" value="${value}">`);
  const extras = EXTRA_CODES.map(
    (code) => markup`<label class="choice">
      <input type="checkbox" name="extras" value="${code}">${EXTRAS[code].name}, ${EXTRAS[code].perDay} a day
    </label>`,
  );
  const branch = branches.find(({ code }) => code === vehicle.branchCode);
  return markup`<section>
    <h2>${vehicle.model}</h2>
    <p class="quiet">${vehicle.category} · ${vehicle.seats} seats · ${branch?.name}</p>
    <p><strong class="price">${rent}</strong> for ${days} days<br>Deposit ${deposit}</p>
    ${apiForm('POST /api/bookings', 'Reserve', [...hidden, ...extras], '/bookings/{reference}')}
  </section>`;
}

export function searchPage(
  form: SearchForm,
  period: Period,
  branches: readonly Branch[],
  offers: readonly Offer[],
): Page {
  const options = branches.map(
    ({ code, name }) =>
      markup`<option value="${code}" ${code === form.branch && 'selected'}>${name}</option>`,
  );
  const body = markup`
    <section><form>
      ${field('From', 'from', 'date', form.from)}
      ${field('Days', 'days', 'number', form.days)}
      <label>Branch<select name="branch"><option value="">Any</option>${options}</select></label>
      <button>Search</button>
    </form></section>
    <div class="cards">${offers.map((offer) => offerCard(offer, period, branches))}</div>
    ${offers.length === 0 && markup`<p class="quiet">No car is free then.</p>`}`;
  return { title: 'Find a car', body };
}
