// Shows the variables of one step of the student's program, the local ones apart from the global ones.

import { roleName } from '../drawing/scene.js';
import { make } from '../page/dom.js';
import { t } from '../page/language.js';

/** @typedef {{label: string, cells: import('../drawing/picture.js').Item[]}} Row */
/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {string} value
 * @property {boolean} changed
 * @property {boolean} local
 * @property {Row[]} rows
 * @property {number} firstColumn
 * @property {string} size
 */

/**
 * @param {HTMLElement} root
 * @param {Variable[]} variables
 * @param {(variable: Variable, backwards: boolean) => void} seekChange
 */
export function showVariables(root, variables, seekChange) {
  const focused = root.querySelector(':focus');
  /** @type {(title: string, some: Variable[]) => HTMLElement[]} */
  const group = (title, some) => some.length === 0 ? [] : [
    make('h3', '', t(title)),
    make('div', `values ${title}`, ...some.map(variable => showVariable(variable, seekChange))),
  ];
  root.replaceChildren(
    ...group('locals', variables.filter(({ local }) => local)),
    ...group('globals', variables.filter(({ local }) => !local)));
  // Enter can then go from one change of a variable to the next.
  if (focused instanceof HTMLButtonElement) {
    const twin = [...root.querySelectorAll('button')].find(({ name }) => name === focused.name);
    (twin ?? root).focus({ preventScroll: true });
  }
  const news = ['.changed td.current', '.changed', 'td.used'].map(selector => root.querySelector(selector));
  news.find(Boolean)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/**
 * @param {Variable} variable
 * @param {(variable: Variable, backwards: boolean) => void} seekChange
 */
function showVariable(variable, seekChange) {
  const { name, value, changed, local, rows, size } = variable;
  const label = ['return', 'raise'].includes(name) ? `${name} ` : `${name} = `;
  const part = make('span', 'hint', size && t('partOf', size));
  const shown = rows.length ? [part, table(variable)] : [make('strong', '', value)];
  const button = make('button', changed ? 'changed' : '', label, ...shown);
  button.setAttribute('name', `${local} ${name}`);
  button.addEventListener('click', ({ shiftKey }) => seekChange(variable, shiftKey));
  return button;
}

/** @param {Variable} variable */
function table({ rows, firstColumn }) {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const indices = Array.from({ length: width }, (_, i) => make('th', '', `${firstColumn + i}`));
  /** @param {Row} row */
  const line = ({ label, cells }) =>
    make('tr', '', make('th', '', label), ...cells.map(({ text, role }) => make('td', roleName(role), text)));
  return make('table', '', make('tr', '', make('th', ''), ...indices), ...rows.map(line));
}
