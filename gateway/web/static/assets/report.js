// Shows the judge's report, from the top: the verdict, the cause, the input, the two outputs, and the line at fault.

import { call } from './api.js';
import { split } from './contest.js';
import { download, listLines, make, markColumn } from './dom.js';
import { t } from './language.js';

/**
 * @typedef {object} Report
 * @property {string} verdict
 * @property {string[]} causes
 * @property {string} input
 * @property {string} expected
 * @property {string} actual
 * @property {import('./verdict.js').Difference} [difference]
 * @property {string} ending
 * @property {string} stderr
 * @property {string} location
 * @property {number} runs
 * @property {number} [slowestMs]
 * @property {number} timeLimitMs
 * @property {boolean} [firstInputPassed]
 */

/** An input of more characters than this is too large to read or to draw. A board of 50 by 50 fits. */
const MOST_SHOWN = 3000;

/**
 * @param {HTMLElement} root
 * @param {Report} report
 * @param {string} source as it was judged
 * @param {import('./workbench.js').Problem} problem
 * @param {{trace: () => void, goToLine: (line: number) => void}} actions
 */
export function showReport(root, report, source, problem, { trace, goToLine }) {
  const { verdict, causes, ending, stderr, firstInputPassed, slowestMs = 0 } = report, accepted = verdict === 'VERDICT_ACCEPTED';
  const detail = accepted ? t('passedAll', report.runs, slowestMs, report.timeLimitMs) : ending;
  root.replaceChildren(
    make('div', `notice ${accepted ? 'good' : 'bad'}`, make('h2', 'answer', `${accepted ? '✓' : '✗'} ${t(verdict)}`), detail),
    firstInputPassed === undefined ? '' : make('p', 'again', t(firstInputPassed ? 'nowPasses' : 'stillFails')),
    ...causes.map((cause, i) => make('p', i === 0 && !accepted ? 'cause' : '', cause)));
  if (accepted) return;

  const actions = verdict === 'VERDICT_COMPILE_ERROR' ? '' : showInput(root, report.input, problem, trace);
  if (verdict === 'VERDICT_WRONG_ANSWER') {
    const { expected, actual, difference } = report;
    root.append(make('div', 'pair', output('rightOutput', expected, difference), output('yourOutput', actual, difference)));
  } else if (stderr.trim()) {
    root.append(make('h3', '', t(verdict === 'VERDICT_COMPILE_ERROR' ? 'compilerSays' : 'programSays')), scrollable(stderr));
  }
  root.append(actions);
  const line = Number(report.location.split(':').pop());
  if (line) showLine(root, source, line, goToLine);
}

/** @param {...(Node | string)} content */
function scrollable(...content) {
  return Object.assign(make('pre', '', ...content), { tabIndex: 0 });
}

/**
 * @param {string} key of its text
 * @param {() => void} action
 */
function button(key, action) {
  const element = make('button', key, t(key));
  element.addEventListener('click', action);
  return element;
}

/**
 * Shows the failing input, and returns the buttons that go with it.
 * @param {HTMLElement} root
 * @param {string} input
 * @param {import('./workbench.js').Problem} problem
 * @param {() => void} trace
 */
function showInput(root, input, problem, trace) {
  const small = input.length <= MOST_SHOWN, picture = make('div', 'preview');
  const note = make('span', 'hint', small ? '' : t('tooLargeToShow'));
  const steps = Object.assign(button('stepThrough', trace), { hidden: true });
  root.append(
    make('h3', '', t('failingInput')),
    make('div', small ? 'pair' : '', scrollable(small ? input : `${input.slice(0, 200)}…`), picture));
  const actions = make('div', 'row', steps, button('download', () => download(input)), note);
  if (!small) return actions;
  // The report stands without these two, so a service that is down costs only them.
  const { signal } = new AbortController();
  problem.preview(picture, split(input), signal).catch(() => picture.remove());
  call(`${problem.name}/trace`, { input }, signal).then(
    () => { steps.hidden = false; },
    failure => { note.textContent = failure.isAboutInput ? t('tooLargeToTrace') : ''; });
  return actions;
}

/**
 * Shows an output, or the part around its first difference.
 * @param {string} key of its title
 * @param {string} text
 * @param {import('./verdict.js').Difference} [difference]
 */
function output(key, text, difference) {
  const { line = 1, column = 1 } = difference ?? {};
  const lines = text.trimEnd().split(/\r\n?|\n/, line + 12), from = lines.length > 12 ? Math.max(line - 4, 0) : 0;
  const isOneNumber = /^-?\d{1,30}\s*$/.test(text), left = Math.max(column - 17, 0);
  const right = left + 40;
  const shown = lines.slice(from).flatMap((each, i) => {
    const differs = from + i + 1 === line && !isOneNumber;
    const part = differs ? markColumn(each, column, right - column) : [left ? '…' : '', each.slice(left, right)];
    return [...part, each.length > right ? '…\n' : '\n'];
  });
  const title = from ? t('fromLine', t(key), from + 1) : t(key);
  return make('div', key, make('h3', '', title), scrollable(...(text.trim() ? shown : [t('nothing')])));
}

/**
 * @param {HTMLElement} root
 * @param {string} source
 * @param {number} line from 1
 * @param {(line: number) => void} goToLine
 */
function showLine(root, source, line, goToLine) {
  const from = Math.max(line - 4, 0), listing = make('ol', 'program', ...listLines(source.split('\n').slice(from, line + 3)));
  listing.style.counterReset = `line ${from}`;
  listing.children[line - 1 - from]?.classList.add('lit');
  root.append(make('div', 'row', make('h3', '', t('lineAtFault', line)), button('editLine', () => goToLine(line))), listing);
}
