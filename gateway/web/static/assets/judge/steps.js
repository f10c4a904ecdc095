// Plays the steps of the student's own program. They fill the window, so the line and the variables stay in sight.

import { find, lightLine, listLines, make, onClick, stamp } from '../page/dom.js';
import { t } from '../page/language.js';
import { createFilm } from '../playground/film.js';
import { createTransport } from '../playground/transport.js';
import { showVariables } from './variables.js';

/** @typedef {import('./variables.js').Variable} Variable */
/**
 * @typedef {object} Step
 * @property {number} line
 * @property {string} note It names the function.
 * @property {string[]} calls
 * @property {number} depth
 * @property {Variable[]} values
 * @property {string} printed
 */

/** A longer text would make every step slow to draw. */
const MOST_SHOWN = 5000;

/** @param {(line: number) => void} goToLine in the editor */
export function createStepper(goToLine) {
  const root = find(document, '#stepper', HTMLDialogElement);
  const listing = find(root, '.program', HTMLElement);
  const controls = stamp('controls');
  controls.querySelectorAll('.methods, .full-screen').forEach(unused => unused.remove());
  find(controls, '.step', HTMLElement).after(onClick(root, '.over', () => stepOver(1)));
  find(root, '.top', HTMLElement).prepend(controls);
  const transport = createTransport(root, () => film, () => film);
  /** @type {ReturnType<typeof createFilm>} */
  const film = createFilm({ interval: transport.interval, render });
  /** @type {Step[]} */
  let steps = [];
  const position = () => film.state().position;

  /**
   * Goes to the nearest step that fits. It goes on from the other end, as a search in a text does.
   * @param {(step: Step, at: number) => boolean} fits
   * @param {boolean} backwards
   */
  function seek(fits, backwards) {
    for (let distance = 1; distance <= steps.length; distance++) {
      const at = (position() + steps.length + (backwards ? -distance : distance)) % steps.length;
      if (fits(steps[at], at)) return film.seek(at);
    }
  }

  /** @param {1 | -1} by */
  function stepOver(by) {
    const { depth } = steps[position()];
    let at = position() + by;
    while (steps[at]?.depth > depth) at += by;
    film.seek(at);
  }

  /**
   * @param {Variable} variable
   * @param {boolean} backwards
   */
  function seekChange({ name, local }, backwards) {
    const { note } = steps[position()];
    seek((step, at) => {
      const same = step.values.find(value => value.name === name && value.local === local);
      if (!same || (local && step.note !== note)) return false;
      // In a new call, the argument of that name has a new value too.
      return same.changed || (local && step.depth > steps[at - 1]?.depth);
    }, backwards);
  }

  /** @param {string} source */
  function listProgram(source) {
    const run = new Set(steps.map(({ line }) => line));
    listing.replaceChildren(...listLines(source.trimEnd().split('\n')).map((item, i) => {
      if (!run.has(i + 1)) return item;
      const line = Object.assign(make('button', 'line', ...item.children), { tabIndex: -1 });
      item.addEventListener('click', ({ shiftKey }) => seek(step => step.line === i + 1, shiftKey));
      item.append(line);
      return item;
    }));
  }

  /** @param {1 | -1} by */
  function focusLine(by) {
    const lines = [...listing.querySelectorAll('button')];
    const from = listing.querySelector('button:focus') ?? listing.querySelector('.lit button');
    lines[lines.findIndex(line => line === from) + by]?.focus();
  }

  /** @param {Step} step */
  function showCalls({ calls, depth }) {
    const texts = calls.map(call => call === '…' ? t('moreCalls', depth - calls.length + 1) : call);
    const list = find(root, '.calls', HTMLElement);
    list.replaceChildren(...(depth ? texts : [t('topLevel')]).map(text => make('li', '', text)));
    list.scrollTop = list.scrollHeight;
  }

  function render() {
    if (!root.open) return;
    const step = steps[position()];
    transport.render();
    lightLine(listing, step.line);
    listing.querySelectorAll('button').forEach(line => { line.tabIndex = line.closest('.lit') ? 0 : -1; });
    if (listing.matches(':focus-within')) find(listing, '.lit button', HTMLElement).focus({ preventScroll: true });
    showCalls(step);
    showVariables(find(root, '.variables', HTMLElement), step.values, seekChange);
    const printed = find(root, '.printed', HTMLElement);
    const before = steps.slice(0, position()).map(each => each.printed).join('');
    printed.replaceChildren(tail(before), make('ins', '', tail(step.printed)));
    printed.scrollTop = printed.scrollHeight;
    edit.textContent = t('editLine', step.line);
    const changes = step.values.filter(({ changed }) => changed).map(({ name, value }) => `${name} = ${value}`);
    find(root, '.spoken', HTMLElement).textContent = t('atLine', step.line, changes.join(', '));
  }

  const edit = onClick(root, '.edit', () => {
    root.close();
    goToLine(steps[position()].line);
  });
  onClick(root, '.close', () => root.close());
  root.addEventListener('close', film.pause);
  window.addEventListener('resize', render);
  // A click leaves the focus on no element, so the dialog itself would not hear the keys.
  document.addEventListener('keydown', event => {
    const { key, code, shiftKey, target } = event;
    if (!root.open || event.altKey || event.ctrlKey || event.metaKey) return;
    const takesArrows = target instanceof Element && target.matches('input, select, pre');
    if (code === 'KeyN') stepOver(shiftKey ? -1 : 1); // The code is the same on a Korean keyboard.
    else if (key === 'ArrowDown' && !takesArrows) focusLine(1);
    else if (key === 'ArrowUp' && !takesArrows) focusLine(-1);
    else return;
    event.preventDefault();
  });

  return {
    close: () => root.close(),
    transport: () => root.open ? transport : null,
    /** @param {import('./job.js').Result} result with at least one step */
    open({ report, request: { source, input = '' } }) {
      steps = report.steps;
      listProgram(source);
      const cut = find(root, '.cut', HTMLElement);
      Object.assign(cut, { hidden: !report.stepsCut, textContent: t('stepsCut', steps.length) });
      find(root, '.given', HTMLElement).textContent = head(input);
      find(root, '.expected', HTMLElement).textContent = head(report.expected);
      find(root, 'section:has(.expected)', HTMLElement).hidden = report.expected === '';
      root.showModal();
      root.focus(); // On a button, Space would press that and not play.
      film.load(steps.length, JSON.stringify([source, input]));
    },
  };
}

/** @param {string} text */
const head = text => text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text;

/** @param {string} text */
const tail = text => text.length > MOST_SHOWN ? `…${text.slice(-MOST_SHOWN)}` : text;
