/** Makes the children of `shown` match those of `wanted` in place, which keeps typing, focus and open lists. */
export function patch(shown: Element, wanted: Element): void {
  const keyOf = (node: Node): string => `${node.nodeName}#${node instanceof Element ? node.id : ''}`;

  const update = (node: ChildNode, model: ChildNode): void => {
    if (!(node instanceof Element && model instanceof Element)) {
      if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
      return;
    }
    const presetMoved = node.getAttribute('value') !== model.getAttribute('value');
    for (const name of node.getAttributeNames()) {
      if (!model.hasAttribute(name)) node.removeAttribute(name);
    }
    for (const { name, value } of model.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    if (presetMoved && node instanceof HTMLInputElement) node.value = node.defaultValue;
    updateChildren(node, model);
  };

  const updateChildren = (parent: Element, model: Element): void => {
    // Only elements anchor the match: blank text would pair up out of order, and push live controls out.
    const isKept = (node: Node): boolean => node instanceof Element || Boolean(node.nodeValue?.trim());
    for (const node of [...parent.childNodes]) {
      if (!isKept(node)) node.remove();
    }
    const remaining = [...parent.childNodes];
    for (const child of [...model.childNodes]) {
      const place = isKept(child) ? remaining.findIndex((node) => keyOf(node) === keyOf(child)) : -1;
      const passed = remaining.splice(0, place + 1);
      const match = passed.pop();
      for (const node of passed) node.remove();
      if (match) update(match, child);
      else parent.insertBefore(child, remaining[0] ?? null);
    }
    for (const node of remaining) node.remove();
  };

  updateChildren(shown, wanted);
}
