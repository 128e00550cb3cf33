/** Spaces a card's number and date as they are typed. */
export function spaceCardDigits(input: HTMLInputElement): void {
  // Rewriting the text moves the caret to the end, which would spoil a correction in the middle.
  if (input.selectionStart !== input.value.length) return;
  if (input.id === 'cardNumber' && /^[\d ]+$/.test(input.value)) {
    input.value = input.value.replaceAll(' ', '').replace(/(\d{4})(?=\d)/g, '$1 ');
  }
  if (input.id === 'cardExpiry') input.value = input.value.replace(/^(\d\d)(\d+)$/, '$1 / $2');
}
