// Runs the student's program on one input: the failing one, a sample, or one that they type.

import { button, find, make } from '../page/dom.js';
import { t } from '../page/language.js';
import { createEditor } from '../playground/editor.js';
import { Job } from './job.js';
import { showRun } from './report.js';
import { createStepper } from './steps.js';

/**
 * @param {HTMLElement} root
 * @param {object} judge
 * @param {() => Promise<import('./job.js').Request | null>} judge.program gives nothing if it cannot be run here
 * @param {(line: number) => void} judge.goToLine
 * @param {() => void} judge.changed
 * @param {(result: import('./job.js').Result) => void} judge.ended hears of each run that gets a report
 */
export function createRunner(root, { program, goToLine, changed, ended }) {
  const form = find(root, 'form', HTMLFormElement);
  const outcome = find(root, '.outcome', HTMLElement);
  const stepper = createStepper(goToLine);
  const editor = createEditor(form, () => {
    bench.input = editor.get();
    bench.job.failure = null;
    render();
  });
  const newBench = () => ({ input: '', job: new Job('judge/run', changed) });
  let bench = newBench();
  /** @type {Map<string, typeof bench>} Each problem's, by its id. */
  const benches = new Map();
  /** @type {import('./job.js').Result | null | undefined} It is undefined when it must be drawn again. */
  let shown;

  /** @param {string} input */
  async function run(input) {
    const { job } = bench;
    bench.input = input;
    editor.set(input);
    const request = await program();
    if (!request) return;
    await job.start({ ...request, input, steps: true });
    if (job.result && !job.isOld()) ended(job.result);
    const isWatched = job === bench.job && (root.matches(':focus-within') || document.activeElement === document.body);
    if (!isWatched || job.isOld()) return;
    if (root.offsetHeight > innerHeight) outcome.scrollIntoView();
    else root.scrollIntoView({ block: 'nearest' });
  }

  function render() {
    const { job } = bench;
    const isRefused = job.failure?.field === 'input';
    editor.render(isRefused ? job.failure : null);
    const notice = find(form, '.trouble', HTMLElement);
    notice.textContent = isRefused ? '' : job.trouble();
    notice.hidden = !notice.textContent;
    job.showProgress(form);
    root.classList.toggle('old', job.isOld());
    if (shown === job.result) return;
    shown = job.result;
    outcome.hidden = !shown;
    if (shown) showRun(outcome, shown, { goToLine, step: stepper.open });
  }

  form.addEventListener('submit', event => {
    event.preventDefault();
    run(bench.input);
  });
  form.addEventListener('keydown', event => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation(); // Anywhere else, these keys judge.
    run(bench.input);
  });
  find(form, '.stop', HTMLElement).addEventListener('click', () => {
    bench.job.cancel();
    root.focus();
  });

  return {
    render,
    stepper,
    job: () => bench.job,
    /** @param {string} input */
    runAndWatch(input) {
      root.focus();
      run(input);
    },
    /** @param {import('./statement.js').Sample[]} samples */
    offer(samples) {
      const buttons = samples.map(({ input }, i) => button('sample', t('runSample', i + 1), () => run(input)));
      find(form, '.samples', HTMLElement).replaceChildren(make('h2', '', t('runTitle')), ...buttons);
    },
    /** @param {string} id of a problem */
    open(id) {
      stepper.close();
      bench = benches.get(id) ?? newBench();
      benches.set(id, bench);
      editor.set(bench.input);
      shown = undefined;
    },
  };
}
