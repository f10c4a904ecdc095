// Shows a problem's statement, limits and samples, as its service describes them.

import { get } from './api.js';
import { find, make } from './dom.js';
import { locale, t } from './language.js';

/** @typedef {{input: string, output: string}} Sample */
/**
 * @typedef {{number: number, title: string, statement: string, timeLimitMs: number, memoryLimitMib: number, samples: Sample[]}} Variant
 */

/** The problem and language that were last asked for, so that a late answer is dropped. */
let wanted = '';

/**
 * @param {HTMLElement} card
 * @param {string} problem
 * @param {number} number
 */
export async function showStatement(card, problem, number) {
  const key = `${number} ${locale()}`, [title, limits, text] = ['h2', '.limits', '.text'].map(part => find(card, part, HTMLElement));
  if (wanted === key) return;
  wanted = key;
  /** @type {{variants: Variant[]} | null} */
  const description = await get(`${problem}/describe?locale=${locale()}`).catch(() => null);
  if (wanted !== key) return;
  const variant = description?.variants.find(each => each.number === number);
  if (!variant) wanted = ''; // The next rendering asks again.
  title.textContent = variant?.title ?? t(problem);
  limits.textContent = variant ? t('limits', variant.timeLimitMs / 1000, variant.memoryLimitMib) : t('noStatement');
  text.replaceChildren(...(variant ? [...variant.statement.trim().split(/\n\n+/).map(block), ...variant.samples.map(sample)] : []));
}

/** @param {string} markdown a paragraph, a heading or a list, which is all that a statement has */
function block(markdown) {
  if (markdown.startsWith('## ')) return make('h3', '', markdown.slice('## '.length));
  if (markdown.startsWith('- ')) return make('ul', '', ...markdown.split(/^- /m).slice(1).map(item => make('li', '', ...inline(item))));
  return make('p', '', ...inline(markdown));
}

/** @param {string} markdown */
const inline = markdown => markdown.split('`').map((piece, i) => i % 2 ? make('code', '', piece) : piece);

/**
 * @param {Sample} each
 * @param {number} index
 */
function sample({ input, output }, index) {
  /** @type {(key: string, text: string) => HTMLElement} */
  const part = (key, text) => make('div', '', make('h3', '', t(key, index + 1)), make('pre', '', text));
  return make('div', 'pair', part('sampleInput', input), part('sampleOutput', output));
}
