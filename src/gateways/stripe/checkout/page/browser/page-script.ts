// The page's script. It is the same for every session: the simulator decides everything, and this shows it.
import { visitBank } from './bank-dialog.js';
import { spaceCardDigits } from './card-typing.js';
import { createErrorList } from './errors.js';
import type { Answer, FrameMessage } from './messages.js';
import { patch } from './patch.js';
import { scriptCalling } from './source.js';

export const PAGE_SCRIPT: string = scriptCalling(runPage, patch, createErrorList, visitBank, spaceCardDigits);

function runPage(
  redraw: typeof patch,
  listErrors: typeof createErrorList,
  openBank: typeof visitBank,
  spaceDigits: typeof spaceCardDigits,
): void {
  const tellParent = (message: FrameMessage): void => parent.postMessage(message, '*');
  if (window.name === 'bank' && parent !== window) {
    document.body.hidden = true;
    tellParent({ kind: 'back-from-bank' });
    return;
  }

  const { body } = document;
  const root = document.getElementById('content') ?? body;
  const isFramed = body.classList.contains('framed') && parent !== window;
  const errors = listErrors();
  let queue = Promise.resolve();
  let reportedCountry = '';

  // One request at a time, so that a payment never overtakes a change to the order.
  const enqueue = (job: () => Promise<void>): void => {
    queue = queue
      .then(job)
      .catch(() => errors.add([{ control: 'general', message: body.dataset.offline ?? '' }]));
  };

  const post = async (fields: URLSearchParams): Promise<void> => {
    const response = await fetch(location.pathname, { method: 'POST', body: fields });
    const answer: Answer = await response.json();
    redraw(root, new DOMParser().parseFromString(answer.content, 'text/html').body);
    errors.add(answer.errors);
    if (answer.bankUrl) openBank(answer.bankUrl, resume);
    if (answer.finish && isFramed) tellParent({ kind: 'finish', ...answer.finish });
    else if (answer.finish?.destination) location.assign(answer.finish.destination);
  };

  const resume = (): void => enqueue(() => post(new URLSearchParams({ action: 'resume' })));

  const change = (action: string, value: string): Promise<void> => {
    errors.forget(action);
    return post(new URLSearchParams({ action, value }));
  };

  const confirm = (form: HTMLFormElement): void => {
    if (body.classList.contains('busy')) return;
    body.classList.add('busy');
    enqueue(async () => {
      const fields = new URLSearchParams({ action: 'confirm' });
      for (const [name, value] of new FormData(form)) fields.append(name, String(value));
      errors.forget();
      await post(fields).finally(() => body.classList.remove('busy'));
      errors.focusFirst();
    });
  };

  const valueAt = (id: string): string => document.querySelector<HTMLInputElement>(`#${id}`)?.value ?? '';

  // At the first keystroke of an address, so that the buyer sees the tax well before paying it.
  const reportCountry = (field: Element): void => {
    const list = field.closest<HTMLElement>('[data-country]')?.dataset.country;
    if (!list || valueAt(list) === reportedCountry) return;
    reportedCountry = valueAt(list);
    enqueue(() => change('country', reportedCountry));
  };

  root.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    if (event.target.id === 'payment') confirm(event.target);
    else enqueue(() => change('code', valueAt('code')));
  });

  root.addEventListener('click', ({ target }) => {
    const button = target instanceof Element && target.closest<HTMLButtonElement>('button[data-action]');
    if (!button) return;
    // The value is read when its turn comes, so that two quick clicks count as two steps.
    enqueue(async () => {
      if (button.isConnected && !button.disabled) await change(button.dataset.action ?? '', button.value);
    });
  });

  root.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const { action } = target.dataset;
    const { value } = target;
    if (!action) return;
    enqueue(async () => {
      await change(action, value);
      // A refused number goes back to the one that the totals are based on.
      if (target.type === 'number' && target.value === value) target.value = target.defaultValue;
    });
  });

  root.addEventListener('input', ({ target }) => {
    if (target instanceof HTMLInputElement) spaceDigits(target);
    if (!(target instanceof Element)) return;
    errors.forget(target.getAttribute('name') ?? target.id);
    reportCountry(target);
  });

  if (isFramed) {
    const report = (): void => tellParent({ kind: 'height', pixels: body.getBoundingClientRect().height });
    new ResizeObserver(report).observe(body);
    // A browser may hold observers back while the frame is out of sight.
    report();
  }
}
