import type { FrameMessage } from './messages.js';

/** Shows 3D Secure over the page, so that a refusal costs the buyer nothing that was typed. */
export function visitBank(url: string, onReturn: () => void): void {
  const dialog = document.createElement('dialog');
  const frame = Object.assign(document.createElement('iframe'), {
    name: 'bank',
    title: '3D Secure',
    src: url,
  });
  const listen = ({ source, data }: MessageEvent<FrameMessage>): void => {
    if (source === frame.contentWindow && data.kind === 'back-from-bank') dialog.close();
  };
  addEventListener('message', listen);
  dialog.addEventListener('close', () => {
    removeEventListener('message', listen);
    dialog.remove();
    onReturn();
  });
  dialog.append(frame);
  document.body.append(dialog);
  dialog.showModal();
  // In a tall embedded page, the middle may be outside the shop's window.
  dialog.scrollIntoView({ block: 'center' });
}
