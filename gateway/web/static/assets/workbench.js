// One problem's tab. The input text is the only state: typing, drawing, links
// and random cases all set it, and the service's answer to it is what is shown.

import { call, Failure, solveText } from './api.js';
import { split } from './contest.js';
import { find, onClick, stamp } from './dom.js';
import { createEditor } from './editor.js';
import { t } from './language.js';
import { createShare } from './share.js';
import { showVerdict } from './verdict.js';

/**
 * @typedef {object} View the part of a tab that differs between problems
 * @property {(input: import('./contest.js').Input, signal: AbortSignal, output: string) => Promise<object>} show
 *   takes a valid input and its output, and returns the Solve request for it
 * @property {() => void} render
 * @property {() => void} leave
 */
/** @typedef {(stage: HTMLElement, tab: {edit: (text: string) => void, fail: (error: unknown) => void}) => View} CreateView */
/** @typedef {{name: string, variants: number[], example: string, createView: CreateView}} Problem */

const INPUT_FAULTS = ['INVALID_INPUT', 'LIMIT_EXCEEDED', 'REQUEST_TOO_LARGE'];

/** @param {Problem} problem */
export function createWorkbench({ name, variants, example, createView }) {
  const panel = find(document, `#${name}`, HTMLElement), stage = find(panel, '.stage', HTMLElement);
  const tools = panel.appendChild(stamp('tools')), variant = find(tools, '.variant', HTMLSelectElement);
  const claimed = find(tools, '.claimed', HTMLTextAreaElement);
  const editor = createEditor(tools, () => changed(250)), share = createShare(tools, name);
  const view = createView(stage, { edit: text => load(text, 40), fail: error => fail(error, solve) });

  /** @type {Record<string, string> | null} */
  let recipe = null;
  /** @type {Failure | null} */
  let failure = null;
  /** @type {import('./verdict.js').Verdict | null} */
  let verdict = null;
  let started = false, timer = 0, work = new AbortController(), checking = new AbortController();

  /** Drops whatever was under way, so that a late answer cannot replace a newer one. */
  function restart() {
    clearTimeout(timer);
    work.abort();
    work = new AbortController();
    started = true;
    return work.signal;
  }

  /**
   * @param {string} text
   * @param {number} delay
   */
  function load(text, delay = 0) {
    editor.set(text);
    changed(delay);
  }

  /** @param {number} delay in milliseconds, to let typing or drawing go on */
  function changed(delay) {
    restart();
    dropVerdict();
    recipe = null;
    timer = window.setTimeout(solve, delay);
  }

  function dropVerdict() {
    checking.abort();
    verdict = null;
    find(tools, '.verdict', HTMLElement).replaceChildren();
  }

  async function solve() {
    const signal = restart(), text = editor.get();
    let request = null, output = '';
    try {
      output = await solveText(name, text, signal);
      request = await view.show(split(text), signal, output);
      failure = null;
    } catch (error) {
      if (signal.aborted) return;
      fail(error, solve);
    }
    find(tools, '.expected', HTMLElement).textContent = output.length > 50000 ? `${output.slice(0, 50000)}…` : output;
    share.update(text, recipe, request);
    if (!panel.hidden) history.replaceState(null, '', share.fragment());
    render();
  }

  /** @param {Record<string, string>} request */
  async function generate(request) {
    const signal = restart();
    try {
      const { input, seed } = await call(`${name}/generate`, request, signal);
      load(input);
      recipe = { ...request, seed };
    } catch (error) {
      if (!signal.aborted) fail(error, () => generate(request));
    }
  }

  async function check() {
    checking.abort();
    const { signal } = checking = new AbortController();
    try {
      verdict = await call(`${name}/check`, { input: editor.get(), output: claimed.value }, signal);
      render();
    } catch (error) {
      if (!signal.aborted) fail(error, solve);
    }
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry what to do in a while, if the trouble may pass
   */
  function fail(error, retry) {
    failure = error instanceof Failure ? error : new Failure({}); // a reply that broke off
    clearTimeout(timer);
    if (![...INPUT_FAULTS, 'UNAUTHENTICATED'].includes(failure.reason)) timer = window.setTimeout(retry, 2000);
    view.leave();
    render();
  }

  function render() {
    const reason = failure ? failure.reason : '', inInput = INPUT_FAULTS.includes(reason), outage = find(panel, '.outage', HTMLElement);
    outage.hidden = !failure || inInput;
    const message = outage.hidden ? '' : t(reason === 'OFFLINE' ? 'offline' : reason === 'UNAUTHENTICATED' ? 'tokenNeeded' : 'outage', t(name));
    if (outage.textContent !== message) outage.textContent = message; // or it is read out at every retry
    find(document, `#tab-${name} small`, HTMLElement).hidden = outage.hidden || reason === 'UNAUTHENTICATED';
    if (panel.hidden) return;
    stage.toggleAttribute('inert', failure !== null); // it shows an older case, and editing that would replace the text
    editor.render(inInput ? failure : null);
    find(tools, '.verdict', HTMLElement).replaceChildren(...(verdict ? showVerdict(verdict) : []));
    view.render();
  }

  find(tools, '.format', HTMLElement).dataset.text = `${name}Format`;
  variant.append(...variants.map(number => new Option(`${number}`)));
  variant.hidden = variants.length < 2;
  onClick(tools, '.random', () => generate({ profile: find(tools, '.profile', HTMLSelectElement).value, variant: variant.value }));
  onClick(tools, '.example', () => load(example));
  onClick(tools, '.check', check);
  claimed.addEventListener('input', dropVerdict);

  return {
    name,
    render,
    /** @param {URLSearchParams} link the case to restore; if empty, the tab keeps the one it has */
    open(link) {
      panel.hidden = false;
      if (link.has('input')) load(link.get('input') || '');
      else if (link.has('seed')) generate(Object.fromEntries(link));
      else if (!started) load(example);
      else history.replaceState(null, '', share.fragment());
      render();
    },
    close() {
      panel.hidden = true;
      view.leave();
    },
  };
}
