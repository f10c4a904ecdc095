// Draws the Picture of a trace's step, from whichever of its parts are set.

import { find, make, roomFor } from '../page/dom.js';
import { createGrid } from './grid.js';
import { t } from '../page/language.js';
import { showLegend } from './legend.js';
import { layer, roleName } from './scene.js';

/** @typedef {{text: string, role: string}} Item */
/** @typedef {{title: string, top: string, bars: {label: string, value: string, role: string}[]}} Chart */
/** @typedef {{from: string, to: string, low: string, middle?: string, high: string}} Range */
/**
 * @typedef {object} Picture
 * @property {string[]} grid
 * @property {string[]} marks
 * @property {string[]} digits
 * @property {import('./scene.js').Box[]} boxes
 * @property {Item[]} columnSums
 * @property {Item[]} queue
 * @property {number} [queueLength]
 * @property {Chart} [chart]
 * @property {Range} [range]
 */

/** @param {Item} item */
const showItem = ({ text, role }) => make('span', roleName(role), text);

/** @param {HTMLElement} root */
export function createPicture(root) {
  const [board, sums, queue, range, chart] = ['.board', '.sums', '.queue', '.range', '.bars'].map(part => find(root, part, HTMLElement));
  const drawGrid = createGrid(board);
  /** @type {string[]} */
  let legend = [];

  return {
    /**
     * Keeps room for every part that any step has, so that nothing jumps from step to step.
     * @param {Picture[]} pictures
     */
    prepare(pictures) {
      board.hidden = !pictures.some(picture => picture.grid.length);
      sums.hidden = !pictures.some(picture => picture.columnSums.length);
      queue.hidden = pictures.every(picture => picture.queueLength === undefined);
      range.hidden = !pictures.some(picture => picture.range);
      chart.hidden = !pictures.some(picture => picture.chart);
      legend = Array.from(new Set(pictures.flatMap(symbolsOf)));
    },
    /** @param {Picture} picture */
    draw(picture) {
      showLegend(find(root, '.legend', HTMLElement), legend);
      drawQueue(queue, picture);
      if (picture.range) drawRange(range, picture.range);
      if (picture.chart) drawBars(chart, picture.chart);
      if (!picture.grid.length) return;
      const side = drawGrid({ grid: picture.grid, mark: layer(picture.marks), digit: layer(picture.digits), boxes: picture.boxes });
      sums.replaceChildren(...picture.columnSums.map(showItem));
      sums.style.setProperty('--side', `${side}px`);
    },
  };
}

/**
 * Returns the marks and roles in a picture that need a legend.
 * @param {Picture} picture
 */
function symbolsOf({ marks, digits, boxes, chart }) {
  return [
    ...new Set(marks.join('')),
    ...(digits.length ? ['digit'] : []),
    ...boxes.map(({ role }) => `box-${roleName(role)}`),
    ...(chart?.bars ?? []).map(({ role }) => `bar-${roleName(role)}`),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {Picture} picture
 */
function drawQueue(element, { queue, queueLength }) {
  element.replaceChildren();
  if (queueLength === undefined) return;
  element.append(make('strong', '', t('queueOf', queueLength)), ...queue.map(showItem), queueLength > queue.length ? '…' : '');
}

/**
 * Positions are worked out in whole numbers, since a narrow range beyond 2^53 is one point to a double.
 * @param {HTMLElement} element
 * @param {Range} range
 */
function drawRange(element, { from, to, low, middle, high }) {
  const length = BigInt(to) - BigInt(from) || 1n;
  /** @param {string} value */
  const percent = value => Number((BigInt(value) - BigInt(from)) * 1000n / length) / 10;
  const possible = make('div', 'possible'), guess = make('div', 'guess');
  Object.assign(possible.style, { left: `${percent(low)}%`, width: `${percent(high) - percent(low)}%` });
  guess.hidden = middle === undefined;
  guess.style.left = `${percent(middle ?? low)}%`;
  /** @type {(name: string, value?: string) => HTMLElement} */
  const label = (name, value) => make('code', name, `${name} `, make('strong', '', value ?? '–'));
  element.replaceChildren(
    make('div', 'ends', label('low', low), label('middle', middle), label('high', high)),
    make('div', 'line', possible, guess),
    make('div', 'ends hint', make('span', '', from), make('span', '', to)));
}

/**
 * @param {HTMLElement} element
 * @param {Chart} chart
 */
function drawBars(element, { title, top, bars }) {
  // A narrow bar has no room for its texts, so then only some are labelled, and by number alone.
  const letters = element.clientWidth / bars.length / (0.62 * parseFloat(getComputedStyle(element).fontSize));
  const every = Math.ceil(3 / letters);
  const columns = bars.map(({ label, value, role }, i) => {
    const reached = role !== 'ROLE_AHEAD';
    const bar = make('div', 'bar', make('span', '', reached && value.length <= letters ? value : ''));
    bar.style.height = `${Number(value) / Number(top) * 100}%`;
    const name = letters >= 10 ? label : i % every ? '' : `${i + 1}`;
    const column = make('div', `column ${roleName(role)}`, make('div', 'track', bar), make('span', 'name', name));
    column.title = reached ? `${label}: ${value}` : label;
    return column;
  });
  element.replaceChildren(make('strong', '', title), make('div', 'columns', ...columns));
  element.style.height = `${roomFor(element)}px`;
}
