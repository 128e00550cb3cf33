// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Sends every form with a data-request as JSON. Afterwards the browser goes to the
// answer's url or to data-then, or reloads.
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
  const destination = answer.url ?? form.dataset.then;
  if (destination) location.assign(destination);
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
