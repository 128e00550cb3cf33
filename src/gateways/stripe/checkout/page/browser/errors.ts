import type { PageError } from './messages.js';

export interface ErrorList {
  add(errors: PageError[]): void;
  /** Without a control, forgets them all. */
  forget(control?: string): void;
  focusFirst(): void;
}

/** The page is redrawn without its errors, so they are remembered here until the buyer deals with them. */
export function createErrorList(): ErrorList {
  const messages = new Map<string, string>();

  const draw = (): void => {
    for (const slot of document.querySelectorAll('.error')) {
      const control = slot.id.replace(/-error$/, '');
      slot.textContent = messages.get(control) ?? '';
      const field = document.getElementById(control);
      if (field) field.ariaInvalid = messages.has(control) ? 'true' : null;
    }
  };

  return {
    add(errors) {
      for (const { control, message } of errors) {
        const hasPlace = document.getElementById(`${control}-error`)?.parentElement?.offsetParent;
        messages.set(hasPlace ? control : 'general', message);
      }
      draw();
    },
    forget(control) {
      if (control === undefined) messages.clear();
      else messages.delete(control);
      draw();
    },
    focusFirst() {
      document.querySelector<HTMLElement>('#payment [aria-invalid]')?.focus();
    },
  };
}
