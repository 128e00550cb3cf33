import { api } from '../api.js';
import { element, line, note, show, when } from '../ui.js';

function screeningLink({ id, startsAt, hall, pointsRate }) {
  const place = pointsRate > 1 ? `${pointsRate}× points · ${hall}` : hall;
  return element('a', { href: `/screenings/${id}` }, line(when(startsAt), place));
}

function filmCard(film) {
  return element(
    'section',
    { class: 'card' },
    element('h2', {}, film.title),
    note(`${film.minutes} min. ${film.synopsis}`),
    film.screenings.map(screeningLink),
    film.reviews.map(({ stars, comment, author }) => note(`${'★'.repeat(stars)} ${comment} (${author})`)),
  );
}

export async function open() {
  const films = await api('GET', '/films');
  show(element('h1', {}, 'Now showing'), films.map(filmCard));
}
