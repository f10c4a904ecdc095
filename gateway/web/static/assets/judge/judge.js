// The part of the page where a student writes a program and has it judged. It serves whichever problem's tab is open.

import { get } from '../page/api.js';
import { button, find, make, onClick } from '../page/dom.js';
import { t } from '../page/language.js';
import { startedByOpen } from '../page/storage.js';
import { createDraft } from './draft.js';
import { createCodeEditor } from './editor.js';
import { isSameProgram, Job } from './job.js';
import { createReference } from './reference.js';
import { failsOnInput, lineAtFault, showFailedRun, showReport } from './report.js';
import { createRunner } from './run.js';
import { LANGUAGES } from './source.js';
import { showStatement } from './statement.js';
import { builtInSubject } from './subject.js';

/** @typedef {import('../playground/workbench.js').Problem} Problem */
/** @typedef {{languages: object[], sandboxed: boolean, missing: {name: string, install: string}[]}} Toolchains */
/** @typedef {import('./job.js').Result} Result */
/** @typedef {import('./subject.js').Subject} Subject */

/** A folder's input can be too large for a request, and sending it back would then stop all judging. */
const MOST_FIRST_INPUT = 8 * 1024 * 1024;

/**
 * @param {(problem: Problem, input: string) => void} trace opens an input in the playground, step by step
 * @param {(title: string) => void} nameFolder hears the title of a folder's problem, once that is known
 */
export function createJudge(trace, nameFolder) {
  const root = find(document, '#judge', HTMLElement);
  const form = find(root, '.submission', HTMLFormElement);
  const card = find(root, '.result', HTMLElement);
  const editor = createCodeEditor(find(form, '.editor', HTMLElement));
  const draft = createDraft(form, edited);
  const reference = createReference(find(root, '.reference', HTMLElement), edited);
  const runner = createRunner(find(root, '.run', HTMLElement), {
    program, goToLine: editor.goTo, changed: update, ended: noteRun,
  });
  /** @type {Subject} */
  let subject = { id: '', key: '', fragment: '' };
  /** @type {Toolchains | null} */
  let toolchains = null;
  let hasJudge = true;
  /** @type {Map<string, Job>} Each problem's, by its id. */
  const jobs = new Map();
  let job = new Job('judge', update);
  /** @type {Result | null | undefined} It is undefined when it must be drawn again. */
  let shown;
  /** @type {Element | null} A verdict takes the focus only from where it was left, so as to interrupt nothing. */
  let waitingAt = null;

  const missingLanguage = () => toolchains?.missing.find(({ name }) => name === draft.get().language);

  async function findToolchains() {
    const wasMissing = missingLanguage();
    toolchains = await get('judge/languages').catch(() => toolchains); // Judging will say what is wrong.
    const compiler = find(document, '#get-problems pre', HTMLElement);
    compiler.textContent = toolchains?.missing.find(({ name }) => name === 'c++')?.install ?? '';
    if (wasMissing) job.failure = runner.job().failure = null; // The judge's refusal may no longer be true.
    update();
  }

  /** Returns what is to be judged or run. Its compiler may have been installed since the judge last looked. */
  async function program() {
    const request = { problemId: subject.id, ...draft.get(), reference: reference.get() };
    if (missingLanguage()) await findToolchains();
    return hasJudge && request.problemId === subject.id ? request : null;
  }

  /** A program that was edited need not wait for the cause of its last failure. */
  function isBeingJudged() {
    return job.isBusy && isSameProgram(job.request, { ...draft.get(), reference: reference.get() });
  }

  async function submit(thorough = false) {
    const request = await program();
    // A pass is shown before its judging ends, and from then on it can be tested harder.
    if (!request || (isBeingJudged() && !thorough)) return;
    // The verdict needs its room.
    find(root, '.problem details', HTMLDetailsElement).open = false;
    find(root, '.reference details', HTMLDetailsElement).open = !request.reference;
    waitingAt = document.activeElement;
    // A run with no answer beside it cannot be judged.
    const ownInput = job.failedRun?.report.expected ? lastFailingInput(job.failedRun) : '';
    const firstInput = lastFailingInput(job.result) || ownInput;
    if (standing() === job.failedRun) job.result = null; // The pass must not come back meanwhile.
    const isJudgedNow = ownInput !== '' && firstInput === ownInput;
    if (isJudgedNow || !isSameProgram(job.failedRun?.request, request)) job.failedRun = null;
    if (!isSameProgram(runner.job().request, request)) runner.job().clear();
    job.start({ ...request, firstInput, thorough });
  }

  /** @param {Result} result of a run, which may have ended while another problem was open */
  function noteRun(result) {
    const judged = jobs.get(result.request.problemId);
    if (!judged) return;
    if (failsOnInput(result.report)) {
      judged.failedRun = result;
    } else if (result.report.input === judged.failedRun?.report.input) {
      // The failure has been mended, and the pass before it was another program's.
      if (hasPassed(judged)) judged.result = null;
      judged.failedRun = null;
    }
    update();
  }

  /** Returns the result that the page stands by. */
  function standing() {
    return hasPassed(job) && job.failedRun ? job.failedRun : job.result;
  }

  function edited() {
    job.failure = waitingAt = null;
    renderForm();
  }

  /** Returns the line at fault, for as long as it is as it was judged or run. */
  function markedLine() {
    const lines = draft.get().source.split('\n');
    const faults = [runner.job().result, job.result].map(result => result && lineAtFault(result));
    return faults.find(fault => fault && lines[fault.line - 1] === fault.code)?.line ?? 0;
  }

  function renderForm() {
    const missing = draft.get().source ? missingLanguage() : undefined;
    const adviceKey = startedByOpen ? 'notInstalled' : 'notOnServer';
    const advice = missing && t(adviceKey, LANGUAGES[missing.name], missing.install);
    const notice = find(form, '.trouble', HTMLElement);
    notice.textContent = draft.trouble() || advice || job.trouble();
    notice.hidden = !notice.textContent;
    find(form, '.no-judge', HTMLElement).hidden = hasJudge;
    find(form, '.no-sandbox', HTMLElement).hidden = toolchains?.sandboxed ?? true;
    find(root, '.run', HTMLElement).hidden = !hasJudge;
    // A disabled button would lose the keyboard's focus.
    find(form, '.submit', HTMLElement).setAttribute('aria-disabled', `${isBeingJudged() || !hasJudge}`);
    job.showProgress(form);
    editor.render(markedLine());
  }

  function renderResult() {
    shown = standing();
    if (!shown) return card.replaceChildren(make('p', 'hint', t('noResultYet')));
    if (shown === job.failedRun) return showFailedRun(card, shown);
    const { builtIn } = subject;
    const { input } = shown.report;
    showReport(card, shown, builtIn, {
      run: () => runner.runAndWatch(input),
      trace: () => builtIn && trace(builtIn, input),
      harder: () => submit(true),
      goToLine: editor.goTo,
    });
    if (job.isOld()) return;
    if (waitingAt === document.activeElement) card.focus();
    waitingAt = null;
    if (markedLine() && !form.querySelector('.source:focus')) editor.scrollTo(markedLine());
  }

  function update() {
    if (root.hidden) return;
    renderForm();
    runner.render();
    card.classList.toggle('old', job.isOld());
    if (shown !== standing()) renderResult();
    if (!job.isBusy) waitingAt = null;
  }

  /** @param {Problem} builtIn */
  function numberButtons(builtIn) {
    return builtIn.variants.map(variant => {
      const choice = button('', `${variant}`, () => {
        open(builtInSubject(builtIn, variant));
        find(root, '.numbers [aria-pressed=true]', HTMLElement).focus();
      });
      choice.setAttribute('aria-pressed', `${`${variant}` === subject.id}`);
      return choice;
    });
  }

  /** @param {import('./statement.js').Description} description It is empty until it is known. */
  function described({ title, samples = [], needsReference = false }) {
    runner.offer(samples);
    reference.open(subject.key, needsReference);
    if (title && !subject.builtIn) nameFolder(title);
  }

  function render() {
    if (root.hidden) return;
    const numbers = find(root, '.numbers', HTMLElement);
    numbers.replaceChildren(...(subject.builtIn ? numberButtons(subject.builtIn) : []));
    numbers.hidden = !subject.builtIn;
    showStatement(find(root, '.problem', HTMLElement), subject, described);
    runner.open(subject.id);
    shown = undefined;
    update();
    job.translate();
    runner.job().translate();
  }

  /** @param {Subject} chosen */
  function open(chosen) {
    subject = chosen;
    root.hidden = false;
    history.replaceState(null, '', subject.fragment);
    // Opening a draft counts as an edit, which would clear the trouble of a judging that ended out of sight.
    job = new Job('judge', update);
    draft.open(subject.key);
    job = jobs.get(subject.id) ?? job;
    jobs.set(subject.id, job);
    render();
  }

  form.addEventListener('submit', event => {
    event.preventDefault();
    submit();
  });
  root.addEventListener('keydown', event => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit();
    if (event.key === 'Escape') [job, runner.job()].forEach(each => each.cancel());
  });
  onClick(form, '.stop', () => {
    job.cancel();
    find(form, '.source', HTMLElement).focus();
  });
  // Whoever comes back to the window may have installed a compiler meanwhile.
  window.addEventListener('focus', () => toolchains?.missing.length && findToolchains());
  // The picture must be drawn again for a new width. A phone changes only its height while one scrolls.
  let width = innerWidth;
  window.addEventListener('resize', () => {
    if (root.hidden) return;
    if (width !== innerWidth) renderResult();
    width = innerWidth;
  });

  return {
    open,
    /**
     * @param {Problem} builtIn
     * @param {number} [number] Unset keeps the one that is open, or else takes the first.
     */
    openBuiltIn(builtIn, number = builtIn.variants.find(variant => `${variant}` === subject.id)) {
      open(builtInSubject(builtIn, number ?? builtIn.variants[0]));
    },
    render,
    transport: runner.stepper.transport,
    close() {
      root.hidden = true;
      runner.stepper.close();
    },
    /** @param {boolean} present whether the gateway has a judge */
    connect(present) {
      hasJudge = present;
      if (present) findToolchains();
      else renderForm();
    },
  };
}

/** @param {Job} job */
const hasPassed = ({ result }) => result?.report.verdict === 'VERDICT_ACCEPTED';

/** @param {Result | null} result */
function lastFailingInput(result) {
  // A compile error has no input, so the one before it is kept for the next try.
  const input = result?.report.verdict === 'VERDICT_COMPILE_ERROR' ? result.request.firstInput : result?.report.input;
  return input && input.length <= MOST_FIRST_INPUT ? input : '';
}
