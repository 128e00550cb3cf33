/** Builds an element. Children that are strings stay text, and those that are false are left out. */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function show(...children) {
  document.querySelector('main').replaceChildren(element('div', {}, ...children));
}

export function showProblem(error) {
  const banner = document.querySelector('#problem');
  banner.textContent = error?.message ?? '';
  banner.hidden = !error;
}

/** A button that cannot be pressed again while its action runs. */
export function button(label, action, className = '') {
  const node = element('button', { type: 'button', class: className }, label);
  node.addEventListener('click', async () => {
    node.disabled = true;
    showProblem(undefined);
    try {
      await action();
    } catch (error) {
      showProblem(error);
    }
    node.disabled = false;
  });
  return node;
}

export function line(left, right) {
  return element('div', { class: 'line' }, element('span', {}, left), element('span', {}, right));
}

export function note(text) {
  return element('p', { class: 'dim' }, text);
}

export function yuan(fen) {
  return `¥${(fen / 100).toFixed(2)}`;
}

export function when(time) {
  const format = { weekday: 'short', hour: '2-digit', minute: '2-digit', timeZone: 'Asia/Shanghai' };
  return new Date(time).toLocaleString('en-GB', format);
}
