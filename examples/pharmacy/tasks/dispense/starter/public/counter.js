const form = /** @type {HTMLFormElement} */ (document.querySelector('form'));

// Kept until the pharmacy has said yes or no, so that pressing again cannot hand over twice.
let requestId = crypto.randomUUID();

/**
 * @param {'status' | 'alert'} role
 * @param {string} text
 */
function say(role, text) {
  document.querySelector(`[role="${role}"]`)?.replaceChildren(text);
}

async function showStock() {
  /** @type {import('../src/pharmacy.js').Medicine[]} */
  const medicines = await (await fetch('/api/medicines')).json();
  const lines = medicines.map(({ code, name, stock }) => {
    const line = document.createElement('li');
    line.textContent = `${name} (${code}): ${stock}`;
    return line;
  });
  document.querySelector('#stock')?.replaceChildren(...lines);
}

/** @param {string} route */
async function send(route) {
  const fields = Object.fromEntries(new FormData(form));
  const response = await fetch(route, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...fields, packs: Number(fields.packs), requestId }),
  });
  const answer = await response.json();
  if (response.status < 500) requestId = crypto.randomUUID();
  if (!response.ok) return say('alert', answer.error);
  say('status', `Handed over: ${answer.packs} × ${answer.medicine}`);
  form.reset();
  void showStock();
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  say('status', '');
  say('alert', '');
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  send(button.formAction).catch(() => say('alert', 'There was no answer. Try again.'));
});

void showStock();
