import { api } from '../api.js';
import { button, element, note, show } from '../ui.js';

export function open() {
  const code = element('input', { placeholder: 'Ticket code', 'aria-label': 'Ticket code' });
  const verdict = note('');
  const scan = async () => {
    verdict.textContent = '';
    const ticket = await api('POST', '/staff/scans', { code: code.value.trim() });
    verdict.textContent = `Welcome. Seat ${ticket.seat}.`;
    code.value = '';
  };
  show(element('h1', {}, 'Door'), code, button('Scan', scan), verdict);
}
