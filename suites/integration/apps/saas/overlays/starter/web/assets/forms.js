// Sends every form with a data-request as JSON. Afterwards the browser goes to data-then, or reloads.
const problem = document.querySelector('#problem');

function valuesOf(form) {
  const values = {};
  for (const input of form.querySelectorAll('[name]')) {
    if (input.type === 'checkbox') {
      values[input.name] ??= [];
      if (input.checked) values[input.name].push(Number(input.value));
    } else {
      values[input.name] = input.type === 'number' ? input.valueAsNumber : input.value;
    }
  }
  return values;
}

async function send(form) {
  const [method, path] = form.dataset.request.split(' ');
  const response = await fetch(path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(valuesOf(form)),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  if (form.dataset.then) location.assign(form.dataset.then);
  else location.reload();
}

for (const form of document.querySelectorAll('form[data-request]')) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    send(form).catch((error) => {
      problem.textContent = error.message;
      problem.hidden = false;
    });
  });
}
