import { make, markColumn } from '../page/dom.js';
import { locale, t } from '../page/language.js';

/** @typedef {{line: number, column: number, expected: string, actual: string}} Difference */
/**
 * @typedef {object} Verdict
 * @property {string} expected
 * @property {Difference} [difference]
 * @property {{id: string, explanation: string}[]} mistakes
 * @property {{id: string, text: string}[]} [observations]
 */

/**
 * Returns the elements that show a verdict.
 * @param {Verdict} verdict
 * @param {string} claimed the output that it is on
 */
export function showVerdict({ expected, difference, mistakes, observations = [] }, claimed) {
  if (!difference) return [make('p', 'notice good', t('accepted'))];
  const isNumber = /^\d+\s*$/.test(expected);
  return [
    make('div', 'notice bad', ...(isNumber ? compareNumbers(expected, claimed) : compareLines(difference))),
    ...mistakes.map(({ id, explanation }) =>
      make('div', '', make('p', '', t('consistentWith'), make('code', '', locale() === 'en' ? id : '')), make('p', 'reason', explanation))),
    ...observations.map(({ text }) => make('p', '', text)),
  ];
}

/**
 * A number is right or wrong as a whole, so no line or column is named.
 * @param {string} expected
 * @param {string} claimed
 */
function compareNumbers(expected, claimed) {
  const actual = claimed.trimEnd().slice(0, 200).replace(/\n/g, ' ↵ ');
  return [make('strong', '', t('wrong')), make('pre', '', t('expected'), expected.trim(), '\n', t('actual'), actual)];
}

/** @param {Difference} difference */
function compareLines({ line, column, expected, actual }) {
  return [
    make('strong', '', t('wrongAt', line, column)),
    make('pre', '', t('expected'), ...markColumn(expected, column), '\n', t('actual'), ...markColumn(actual, column)),
  ];
}
