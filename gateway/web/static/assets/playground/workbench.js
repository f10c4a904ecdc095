// One problem's tab. The input text is the only state: typing, drawing, links
// and random cases all set it, and the service's answer to it is what is shown.

import { call, Failure, solveText } from '../page/api.js';
import { split } from '../page/contest.js';
import { find, make, onClick, stamp } from '../page/dom.js';
import { createEditor } from './editor.js';
import { isFullScreen, setFullScreen } from './fullscreen.js';
import { locale, t } from '../page/language.js';
import { createPlayer } from './player.js';
import { createShare } from './share.js';
import { createTransport } from './transport.js';
import { showVerdict } from './verdict.js';

/** @typedef {import('../page/contest.js').Input} Input */
/**
 * @typedef {object} View the part of a tab that differs between problems
 * @property {(input: Input, signal: AbortSignal, output: string) => Promise<object>} show
 *   takes a valid input and its output, and returns the Solve request for it
 * @property {() => void} render
 * @property {() => void} [leave] stops whatever is playing
 * @property {import('./transport.js').Film} [film]
 * @property {(difference: import('./verdict.js').Difference | null) => void} [checked] takes where a checked output went wrong
 */
/**
 * @typedef {object} Tab what a view can ask of its tab
 * @property {(text: string) => void} edit
 * @property {(error: unknown) => void} fail
 * @property {() => void} render
 * @property {() => string} interval
 */
/** @typedef {(stage: HTMLElement, tab: Tab) => View} CreateView */
/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {number[]} variants
 * @property {string[]} methods as the API spells them, the default first
 * @property {string} example
 * @property {(input: Input) => number} [variantOf] tells the problem number, if an input shows it
 * @property {CreateView} createView
 * @property {(holder: HTMLElement, input: Input, signal: AbortSignal) => Promise<void>} preview
 *   draws an input once
 */

/** @param {Problem} problem */
export function createWorkbench({ name, variants, methods, example, variantOf, createView }) {
  const panel = find(document, `#${name}`, HTMLElement), stage = find(panel, '.stage', HTMLElement);
  stage.prepend(stamp('controls'), stamp('refusal'));
  const playerRoot = stage.appendChild(stamp('player'));
  const tools = panel.appendChild(stamp('tools')), variant = find(tools, '.variant', HTMLSelectElement);
  const claimed = find(tools, '.claimed', HTMLTextAreaElement);
  const editor = createEditor(tools, () => changed(250)), share = createShare(tools, name, () => method);
  const transport = createTransport(stage, showing, start);
  /** @type {Tab} */
  const tab = { edit: text => load(text, 40), fail: error => fail(error, solve), render, interval: transport.interval };
  const view = createView(stage, tab), player = createPlayer(playerRoot, tab);

  /** The method being traced. While it is empty the tab shows the answer. */
  let method = '';
  /** Whether the language changed while the tab was closed, which leaves the service's texts in the old one. */
  let outdated = false;
  /** @type {Record<string, string> | null} */
  let recipe = null;
  /** @type {Failure | null} */
  let failure = null;
  /** @type {import('./verdict.js').Verdict | null} */
  let verdict = null;
  let started = false, timer = 0, work = new AbortController(), checking = new AbortController();

  /** @returns {import('./transport.js').Film | null} */
  function showing() {
    return method && !player.refusal() ? player.film : view.film ?? null;
  }

  /** Play always has something to show: where the answer does not move, it shows the default method. */
  function start() {
    if (!showing()) choose(method || methods[0]);
    return showing() ?? player.film;
  }

  /** @param {string} chosen */
  function choose(chosen) {
    setMethod(chosen);
    if (editor.get()) solve();
    render();
  }

  /** @param {string} chosen */
  function setMethod(chosen) {
    method = methods.includes(chosen) ? chosen : '';
    player.clear();
    view.leave?.();
  }

  /** Asks again for all that the service has put in words. */
  function askAgain() {
    outdated = panel.hidden;
    if (outdated || !editor.get()) return;
    solve();
    if (verdict) check();
  }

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
    view.checked?.(null);
    find(tools, '.verdict', HTMLElement).replaceChildren();
  }

  async function solve() {
    const signal = restart(), text = editor.get();
    let request = null, output = '';
    try {
      output = await solveText(name, text, signal);
      const input = split(text);
      request = await view.show(input, signal, output);
      if (variantOf) variant.value = `${variantOf(input)}`;
      if (method) await player.load(name, method, text, signal);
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
    checking = new AbortController();
    const { signal } = checking;
    const hadVerdict = verdict !== null;
    try {
      verdict = await call(`${name}/check`, { input: editor.get(), output: claimed.value, locale: locale() }, signal);
      // A wrong output is best seen beside the picture of the right one.
      view.checked?.(verdict?.difference ?? null);
      if (verdict?.difference && !hadVerdict && player.hasSteps()) player.toEnd();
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
    if (!failure.isAboutInput && failure.reason !== 'UNAUTHENTICATED') timer = window.setTimeout(retry, 2000);
    view.leave?.();
    player.pause();
    if (isFullScreen() && !panel.hidden) setFullScreen(false); // The stage would cover the news.
    render();
  }

  function render() {
    const reason = failure ? failure.reason : '', inInput = failure?.isAboutInput ?? false;
    const outage = find(panel, '.outage', HTMLElement);
    outage.hidden = !failure || inInput;
    const trouble = reason === 'OFFLINE' ? 'offline' : reason === 'UNAUTHENTICATED' ? 'tokenNeeded' : 'outage';
    const message = outage.hidden ? '' : t(trouble, t(name));
    if (outage.textContent !== message) outage.textContent = message; // or it is read out at every retry
    find(document, `#tab-${name} small`, HTMLElement).hidden = outage.hidden || reason === 'UNAUTHENTICATED';
    if (panel.hidden) return;
    stage.toggleAttribute('inert', failure !== null); // it shows an older case, and editing that would replace the text
    editor.render(inInput ? failure : null);
    find(tools, '.verdict', HTMLElement).replaceChildren(...(verdict ? showVerdict(verdict, claimed.value) : []));
    renderStage();
  }

  function renderStage() {
    const refusal = player.refusal(), notice = find(stage, '.refusal', HTMLElement);
    notice.hidden = !refusal;
    find(notice, '.why', HTMLElement).textContent = refusal ? refusal.localized || refusal.description : '';
    for (const [value, button] of methodButtons) button.setAttribute('aria-pressed', `${value === method}`);
    find(stage, '.full-screen', HTMLElement).textContent = t(isFullScreen() ? 'leaveFullScreen' : 'fullScreen');
    transport.render();
    panel.classList.toggle('tracing', player.hasSteps());
    playerRoot.hidden = !player.hasSteps();
    if (player.hasSteps()) player.render();
    else view.render();
  }

  const methodButtons = new Map(['', ...methods].map(value => {
    const button = find(stage, '.methods', HTMLElement).appendChild(make('button', ''));
    Object.assign(button.dataset, { method: value, text: value || `${name}View` });
    button.addEventListener('click', () => choose(value));
    return [value, button];
  }));
  onClick(stage, '.full-screen', () => setFullScreen(!isFullScreen()));
  find(tools, '.format', HTMLElement).dataset.text = `${name}Format`;
  variant.append(...variants.map(number => new Option(`${number}`)));
  variant.hidden = variants.length < 2;
  onClick(tools, '.random', () => generate({ profile: find(tools, '.profile', HTMLSelectElement).value, variant: variant.value }));
  onClick(tools, '.example', () => load(example));
  onClick(tools, '.check', check);
  claimed.addEventListener('input', () => {
    const hadVerdict = verdict !== null;
    dropVerdict();
    if (hadVerdict) render(); // The picture may mark where the old output went wrong.
  });

  return {
    name,
    render,
    transport,
    askAgain,
    /** @param {URLSearchParams} link the case to restore; if empty, the tab keeps the one it has */
    open(link) {
      panel.hidden = false;
      if (link.toString()) setMethod(link.get('method') ?? '');
      const hasMethod = link.has('method');
      link.delete('method'); // The other fields may go to Generate, which refuses any that it does not know.
      if (link.has('input')) load(link.get('input') || '');
      else if (link.has('seed')) generate(Object.fromEntries(link));
      else if (!started) load(example);
      else if (outdated || hasMethod) askAgain();
      else history.replaceState(null, '', share.fragment());
      render();
    },
    close() {
      panel.hidden = true;
      view.leave?.();
      player.pause();
    },
  };
}
