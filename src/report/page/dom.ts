export type Child = Node | string | false | undefined;

/** An element, named as `tag.class.class`. Strings become text, and never markup. */
export function h(name: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes);
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** Sets attributes, and gives the element back. */
export function set<Target extends Element>(
  element: Target,
  attributes: Record<string, string | number | boolean>,
): Target {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Sets lengths as shares of the parent's, and gives the element back. */
export function place(element: HTMLElement, shares: Partial<Record<'left' | 'width' | 'height', number>>): HTMLElement {
  for (const [name, share] of Object.entries(shares)) element.style.setProperty(name, `${(100 * share).toFixed(3)}%`);
  return element;
}

export function button(name: string, onPress: () => void, ...children: Child[]): HTMLElement {
  const element = set(h(`button${name}`, ...children), { type: 'button' });
  element.addEventListener('click', onPress);
  return element;
}
