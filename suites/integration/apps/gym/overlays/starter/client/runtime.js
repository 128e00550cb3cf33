// What the mini-program's host provides on a phone, for a browser. The bridge script adds the wallet's part of `my`.
const TOAST_MS = 3000;

window.my = Object.assign(window.my ?? {}, {
  navigateTo: ({ url }) => location.assign(url),

  showToast({ content }) {
    const toast = document.querySelector('output');
    toast.textContent = content;
    toast.hidden = false;
    setTimeout(() => {
      toast.hidden = true;
    }, TOAST_MS);
  },

  async request({ url, data }) {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(data) });
    return { status: response.status, data: await response.json() };
  },
});

class Markup extends String {}

function toMarkup(value) {
  if (Array.isArray(value)) return value.map(toMarkup).join('');
  if (value instanceof Markup) return value;
  return String(value ?? '').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template that escapes its values. */
export function view(strings, ...values) {
  return new Markup(String.raw({ raw: strings }, ...values.map(toMarkup)));
}

/**
 * Shows a page. A button's `data-tap` names the method that it calls, which is given the button's other data
 * attributes and the fields of its form.
 */
export function Page(definition) {
  const root = document.querySelector('main');
  const page = {
    ...definition,
    data: {},
    setData(changes) {
      Object.assign(page.data, changes);
      root.innerHTML = page.render(page.data);
    },
  };
  const complain = (error) => my.showToast({ content: error.message ?? error.errorMessage });

  root.addEventListener('click', async (event) => {
    const button = event.target.closest('[data-tap]');
    if (!button) return;
    event.preventDefault();
    const fields = button.form ? Object.fromEntries(new FormData(button.form)) : {};
    button.disabled = true;
    await page[button.dataset.tap]({ ...button.dataset, ...fields }).catch(complain);
    button.disabled = false;
  });
  page.onLoad(Object.fromEntries(new URLSearchParams(location.search))).catch(complain);
}
