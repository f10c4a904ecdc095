// The part of the page where a student pastes a program and has it judged. It serves whichever problem's tab is open.

import { Failure, get, stream } from './api.js';
import { find, make, onClick } from './dom.js';
import { locale, t } from './language.js';
import { showReport } from './report.js';
import { decode, guessLanguage, LANGUAGES } from './source.js';
import { showStatement } from './statement.js';
import { recall, remember } from './storage.js';

/** @typedef {import('./workbench.js').Problem} Problem */
/** @typedef {{languages: object[], sandboxed: boolean, missing: {name: string, install: string}[]}} Toolchains */
/** @typedef {{queued?: {position: number}, progress?: {runs: number, total: number, verdict: string}, report?: Report}} Update */
/** @typedef {import('./report.js').Report} Report */

const MOST_SOURCE_BYTES = 256 * 1024;

/** @param {(problem: Problem, input: string) => void} trace opens an input in the playground, step by step */
export function createJudge(trace) {
  const root = find(document, '#judge', HTMLElement), form = find(root, 'form', HTMLFormElement);
  const source = find(form, '.source', HTMLTextAreaElement), language = find(form, '.language', HTMLSelectElement);
  const files = find(form, '[type=file]', HTMLInputElement), bar = find(form, 'progress', HTMLProgressElement);
  const result = find(root, '.result', HTMLElement), status = find(form, '.status', HTMLElement);
  /** @type {Problem} */
  let problem;
  /** @type {Toolchains | null} */
  let toolchains = null;
  /** @type {AbortController | null} */
  let judging = null;
  /** @type {Map<number, {report: Report, source: string}>} The last result for each problem number. */
  const results = new Map();
  let number = 0, hasJudge = true, trouble = '', languageWasChosen = false;

  /** @param {string} text */
  function setSource(text, fileName = '') {
    if (source.value !== text) source.value = text;
    languageWasChosen = languageWasChosen && text !== '' && fileName === '';
    if (!languageWasChosen) language.value = guessLanguage(text, fileName);
    languageWasChosen = languageWasChosen || fileName !== '';
    trouble = '';
    remember('localStorage', `source.${number}`, text);
    remember('localStorage', `language.${number}`, languageWasChosen ? language.value : '');
    renderForm();
  }

  /** @param {File} [file] */
  async function load(file) {
    if (!file) return;
    // UTF-16 takes twice the room.
    const text = file.size > 2 * MOST_SOURCE_BYTES ? null : decode(new Uint8Array(await file.arrayBuffer()));
    if (text !== null && !text.includes('\0')) return setSource(text, file.name);
    trouble = t('notSource', file.name);
    renderForm();
  }

  async function submit() {
    if (judging || !hasJudge) return;
    const { signal } = judging = new AbortController(), text = source.value;
    const request = {
      problem: number, language: language.value, source: text, locale: locale(), firstInput: results.get(number)?.report.input ?? '',
    };
    trouble = '';
    showUpdate({});
    renderForm();
    try {
      await stream('judge', request, signal, (/** @type {Update} */ update) => {
        if (!update.report) return showUpdate(update);
        // A compile error has no input, so the last one is kept for the next try.
        const { report } = update, input = report.verdict === 'VERDICT_COMPILE_ERROR' ? request.firstInput : report.input;
        results.set(request.problem, { report: { ...report, input }, source: text });
      });
      renderResult();
      result.focus();
    } catch (error) {
      if (!signal.aborted) trouble = explain(error instanceof Failure ? error : new Failure({}));
    }
    judging = null;
    status.textContent = signal.aborted ? t('cancelled') : '';
    renderForm();
  }

  /** @param {Failure} failure */
  function explain({ reason, localized, description }) {
    const key = { OFFLINE: 'judgeOffline', UNAVAILABLE: 'judgeDown', UNAUTHENTICATED: 'tokenNeeded' }[reason];
    return key ? t(key) : localized || description;
  }

  /** @param {Update} update */
  function showUpdate({ queued, progress }) {
    const running = progress && progress.total > 0 && progress.verdict === 'VERDICT_UNSPECIFIED';
    if (running) bar.value = progress.runs / progress.total;
    else bar.removeAttribute('value');
    if (!progress) status.textContent = t('queued', queued?.position ?? 1);
    else if (running) status.textContent = t('running', progress.runs, progress.total);
    else status.textContent = progress.total ? t('searching', t(progress.verdict)) : t('building');
  }

  function renderForm() {
    const missing = toolchains?.missing.find(({ name }) => name === language.value), notice = find(form, '.trouble', HTMLElement);
    const adviceKey = toolchains?.sandboxed ? 'notOnServer' : 'notInstalled';
    const advice = missing && source.value ? t(adviceKey, LANGUAGES[missing.name], missing.install) : '';
    notice.textContent = advice || trouble;
    notice.hidden = !notice.textContent;
    find(form, '.no-judge', HTMLElement).hidden = hasJudge;
    find(form, '.no-sandbox', HTMLElement).hidden = toolchains?.sandboxed ?? true;
    // A disabled button would lose the keyboard's focus.
    find(form, '.submit', HTMLElement).setAttribute('aria-disabled', `${judging !== null || !hasJudge}`);
    stop.hidden = bar.hidden = judging === null;
  }

  function renderResult() {
    const last = results.get(number);
    if (!last) return result.replaceChildren(make('p', 'hint', t('noResultYet')));
    showReport(result, last.report, last.source, problem, { trace: () => trace(problem, last.report.input), goToLine });
  }

  /** @param {number} line from 1 */
  function goToLine(line) {
    const lines = source.value.split('\n'), start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    source.focus();
    source.setSelectionRange(start, start + (lines[line - 1] ?? '').length);
    source.scrollTop = source.scrollHeight * (line - 4) / lines.length;
  }

  function render() {
    if (root.hidden) return;
    find(root, '.numbers', HTMLElement).replaceChildren(...problem.variants.map(variant => {
      const button = make('button', '', `${variant}`);
      button.setAttribute('aria-pressed', `${variant === number}`);
      button.addEventListener('click', () => {
        open(problem, variant);
        find(root, '.numbers [aria-pressed=true]', HTMLElement).focus();
      });
      return button;
    }));
    showStatement(find(root, '.problem', HTMLElement), problem.name, number);
    renderForm();
    renderResult();
  }

  /**
   * @param {Problem} chosen
   * @param {number} [variant]
   */
  function open(chosen, variant = chosen.variants.includes(number) ? number : chosen.variants[0]) {
    if (variant !== number) judging?.abort();
    [problem, number, root.hidden] = [chosen, variant, false];
    history.replaceState(null, '', `#${number}`);
    const saved = recall('localStorage', `language.${number}`);
    [languageWasChosen, language.value] = [saved !== '', saved];
    setSource(recall('localStorage', `source.${number}`));
    render();
  }

  language.append(...Object.entries(LANGUAGES).map(([name, title]) => new Option(title, name)));
  language.addEventListener('change', () => {
    languageWasChosen = true;
    setSource(source.value);
  });
  source.addEventListener('input', () => setSource(source.value));
  form.addEventListener('submit', event => {
    event.preventDefault();
    submit();
  });
  root.addEventListener('keydown', event => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit();
    if (event.key === 'Escape') judging?.abort();
  });
  const stop = onClick(form, '.stop', () => {
    judging?.abort();
    source.focus();
  });
  onClick(form, '.pick', () => files.click());
  files.addEventListener('change', () => load(files.files?.[0]).then(() => { files.value = ''; }));
  // The picture must be drawn again for a new width. A phone changes only its height while one scrolls.
  let width = innerWidth;
  window.addEventListener('resize', () => {
    if (width !== innerWidth && !root.hidden) renderResult();
    width = innerWidth;
  });
  // A file that is dropped anywhere else would replace the page.
  for (const type of /** @type {const} */ (['dragover', 'drop'])) {
    window.addEventListener(type, event => {
      if (root.hidden || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') load(event.dataTransfer.files[0]);
    });
  }

  return {
    open,
    render,
    close() { root.hidden = true; },
    /** @param {boolean} present whether the gateway has a judge */
    async connect(present) {
      hasJudge = present;
      if (present) toolchains = await get('judge/languages').catch(() => null); // Judging will say what is wrong.
      renderForm();
    },
  };
}
