import { signIn } from '../api.js';
import { button, element, show } from '../ui.js';

export function open() {
  const phone = element('input', { type: 'tel', placeholder: 'Phone number', 'aria-label': 'Phone number' });
  const pin = element('input', { type: 'password', placeholder: 'PIN', 'aria-label': 'PIN' });
  const submit = async () => {
    await signIn(phone.value, pin.value);
    location.assign('/bookings');
  };
  show(element('h1', {}, 'Sign in'), phone, pin, button('Sign in', submit));
}
