// Shows the report of a judging or of a run: the verdict, the cause, the line at fault, the input and the outputs.

import { call } from '../page/api.js';
import { split } from '../page/contest.js';
import { button, download, make, markColumn } from '../page/dom.js';
import { t } from '../page/language.js';

/**
 * @typedef {object} Report
 * @property {string} verdict
 * @property {string[]} causes
 * @property {{id: string}[]} observations
 * @property {string} input
 * @property {string} expected
 * @property {string} actual
 * @property {string} expectedFrom
 * @property {import('../playground/verdict.js').Difference} [difference]
 * @property {string} ending
 * @property {string} stderr
 * @property {string} location
 * @property {number} runs
 * @property {number} [slowestMs]
 * @property {number} timeLimitMs
 * @property {boolean} [firstInputPassed]
 * @property {string} seed
 * @property {import('./steps.js').Step[]} steps
 * @property {boolean} stepsCut
 */
/** @typedef {import('./job.js').Result} Result */
/** @typedef {import('../playground/workbench.js').Problem} Problem */

/** An input of more characters than this is too large to read or to draw. A board of 50 by 50 fits. */
const MOST_SHOWN = 3000;
/** How much of an output is shown. A judging points at one difference, but a run is there to be read. */
const GLIMPSE = { rows: 12, columns: 40 }, PAGE = { rows: 500, columns: 500 };
/** @type {Record<string, [string, string]>} The class and the sign of each verdict that is no failure. */
const MOODS = { VERDICT_ACCEPTED: ['good', '✓ '], VERDICT_UNSPECIFIED: ['unchecked', ''] };

/** @param {Report} report */
export const failsOnInput = ({ verdict }) => !MOODS[verdict] && verdict !== 'VERDICT_COMPILE_ERROR';

/**
 * @param {HTMLElement} root
 * @param {Result} result
 * @param {Problem | undefined} problem if it is built in
 * @param {{run: () => void, trace: () => void, harder: () => void, goToLine: (line: number) => void}} actions
 */
export function showReport(root, result, problem, { run, trace, harder, goToLine }) {
  const { report } = result;
  const { verdict, input, firstInputPassed, slowestMs = 0 } = report;
  const accepted = verdict === 'VERDICT_ACCEPTED';
  const detail = accepted ? t('passedAll', report.runs, slowestMs, report.timeLimitMs) : report.ending;
  const again = firstInputPassed === undefined ? '' : t(firstInputPassed ? 'nowPasses' : 'stillFails');
  const focused = root.querySelector(':focus');
  root.replaceChildren(headline(verdict, t(verdict), detail, again), ...diagnosis(result, goToLine));
  if (accepted && !result.request.thorough) {
    root.append(make('div', 'row', button('harder', t('testHarder'), harder), make('span', 'hint', t('harderHint'))));
  }

  const isHidden = report.observations.some(({ id }) => id === 'hidden-test');
  if (failsOnInput(report) && !isHidden) {
    const isSmall = input.length <= MOST_SHOWN;
    const isWrong = verdict === 'VERDICT_WRONG_ANSWER';
    const given = titled('failingInput', t('failingInput'), shortened(input));
    const actions = make('div', 'row',
      button('runFailing', t('runFailing'), run),
      button('download', t('download'), () => download(input)),
      make('span', 'hint', isSmall ? '' : t('tooLargeToShow')));
    root.append(
      make('div', 'texts', given, ...(isWrong ? outputs(report, GLIMPSE) : [])),
      ...(isWrong ? whoseAnswer(report) : standardError(report)),
      actions);
    // An early input is about to be replaced, so it is not worth two more calls.
    if (isSmall && problem && result.isFinal) illustrate(actions, input, problem, trace);
  }
  // A report is replaced as its input shrinks, and that must not lose the keyboard's place.
  const twin = [...root.querySelectorAll('button')].find(({ className }) => className === focused?.className);
  if (focused) (twin ?? root).focus({ preventScroll: true });
}

/**
 * Takes the place of a pass. The run's own card has the outputs, for as long as nothing else is run.
 * @param {HTMLElement} root
 * @param {Result} run
 */
export function showFailedRun(root, { report: { verdict, ending, input, expected } }) {
  root.replaceChildren(
    headline(verdict, t(verdict), ending),
    make('p', 'cause', t('failsYourInput'), ' ', expected ? t('judgeAgain') : ''),
    titled('failingInput', t('input'), shortened(input)));
}

/** @param {string} input */
const shortened = input => input.length <= MOST_SHOWN ? input : `${input.slice(0, 200)}…`;

/**
 * @param {HTMLElement} root
 * @param {Result} result
 * @param {{goToLine: (line: number) => void, step: (result: Result) => void}} actions
 */
export function showRun(root, result, { goToLine, step }) {
  const { report } = result;
  const title = t(report.verdict === 'VERDICT_ACCEPTED' ? 'rightOnThisInput' : report.verdict);
  root.replaceChildren(headline(report.verdict, title, report.ending), ...diagnosis(result, goToLine));
  if (report.verdict === 'VERDICT_COMPILE_ERROR') return;
  const [right, yours] = outputs(report, PAGE);
  const isCompared = report.expected !== '' || ['VERDICT_ACCEPTED', 'VERDICT_WRONG_ANSWER'].includes(report.verdict);
  root.append(isCompared ? make('div', 'pair', right, yours) : yours, ...whoseAnswer(report), ...standardError(report));
  if (report.steps.length === 0) return;
  root.append(make('div', 'row', button('primary stepMine', t('stepMine'), () => step(result))));
}

/** @param {Result} result */
export function lineAtFault({ report, request }) {
  const line = Number(report.location.split(':').pop());
  const code = request.source.split('\n')[line - 1];
  return code === undefined ? null : { line, code };
}

/**
 * @param {string} verdict
 * @param {string} title
 * @param {string} detail
 * @param {string} again how the last failing input fared
 */
function headline(verdict, title, detail, again = '') {
  const [mood, sign] = MOODS[verdict] ?? ['bad', '✗ '];
  const heading = make('h2', 'answer', sign + title);
  return make('div', `notice headline ${mood}`, heading, make('span', '', detail), make('span', 'again', again));
}

/**
 * @param {Result} result
 * @param {(line: number) => void} goToLine
 */
function diagnosis(result, goToLine) {
  const { verdict, causes, stderr } = result.report;
  const parts = causes.map((cause, i) => make('p', i === 0 && verdict !== 'VERDICT_ACCEPTED' ? 'cause' : '', cause));
  if (verdict === 'VERDICT_COMPILE_ERROR' && stderr.trim()) parts.unshift(titled('stderr', t('compilerSays'), stderr));
  const fault = lineAtFault(result);
  if (!fault) return parts;
  const edit = button('editLine', t('editLine', fault.line), () => goToLine(fault.line));
  return [...parts, make('div', 'fault', edit, make('code', '', fault.code.trim()))];
}

/** @param {Report} report */
const whoseAnswer = ({ expectedFrom }) => expectedFrom ? [make('p', 'hint', expectedFrom)] : [];

/** @param {Report} report */
const standardError = ({ stderr }) => stderr.trim() ? [titled('stderr', t('programSays'), stderr)] : [];

/**
 * @param {string} className
 * @param {string} title
 * @param {...(Node | string)} content
 */
function titled(className, title, ...content) {
  return make('div', className, make('h3', '', title), Object.assign(make('pre', '', ...content), { tabIndex: 0 }));
}

/**
 * Adds the input's picture and a way to the right method. A service that is down costs only these two.
 * @param {HTMLElement} actions
 * @param {string} input
 * @param {Problem} problem
 * @param {() => void} trace
 */
function illustrate(actions, input, problem, trace) {
  const { signal } = new AbortController();
  const picture = make('div', 'preview');
  actions.after(picture);
  problem.preview(picture, split(input), signal).catch(() => picture.remove());
  call(`${problem.name}/trace`, { input }, signal).then(
    () => actions.append(button('stepThrough', t('stepThrough'), trace)),
    failure => actions.append(make('span', 'hint', failure.isAboutInput ? t('tooLargeToTrace') : '')));
}

/**
 * @param {Report} report
 * @param {typeof PAGE} room
 */
function outputs({ expected, actual, difference }, room) {
  return [output('rightOutput', expected, room, difference), output('yourOutput', actual, room, difference)];
}

/**
 * Shows an output, or the part around its first difference.
 * @param {string} key of its title
 * @param {string} text
 * @param {typeof PAGE} room
 * @param {import('../playground/verdict.js').Difference} [difference]
 */
function output(key, text, { rows, columns }, difference) {
  const { line = 0, column = 1 } = difference ?? {};
  const lines = text.trimEnd().split(/\r\n?|\n/, line + rows + 1);
  const from = lines.length > rows ? Math.max(line - 4, 0) : 0;
  const isOneNumber = /^-?\d{1,30}\s*$/.test(text);
  const left = Math.max(column - 17, 0);
  const right = left + columns;
  const shown = lines.slice(from).flatMap((each, i) => {
    if (from + i === line + rows) return ['…'];
    const differs = from + i + 1 === line && !isOneNumber;
    const part = differs ? markColumn(each, column, right - column) : [left ? '…' : '', each.slice(left, right)];
    return [...part, each.length > right ? '…\n' : '\n'];
  });
  const title = from ? t('fromLine', t(key), from + 1) : t(key);
  return titled(key, title, ...(text.trim() ? shown : [t('nothing')]));
}
