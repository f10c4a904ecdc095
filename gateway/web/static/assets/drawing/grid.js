// A grid on a canvas: how large it is, and how a pointer or the keyboard edits it.

import { colour, find, make, roomFor, startDrawing } from '../page/dom.js';
import { t } from '../page/language.js';
import { describe, paint } from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** A cell takes at most this share of the window's height, or a grid of one cell would be absurd. */
const LARGEST_CELL = 1 / 5;

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Returns rows with one cell changed.
 * @param {string[]} rows
 * @param {number} row
 * @param {number} col
 * @param {string} cell
 */
export function withCell(rows, row, col, cell) {
  return rows.map((line, r) => r === row ? line.slice(0, col) + cell + line.slice(col + 1) : line);
}

/**
 * @param {HTMLElement} holder of the canvas
 * @param {(row: number, col: number, dragging: boolean) => void} [touch] edits a cell, if the grid can be edited
 * @param {(holder: HTMLElement) => number} heightOf says how tall it may be
 * @returns {(scene: Scene) => number} what draws it, and returns the side of a cell
 */
export function createGrid(holder, touch, heightOf = roomFor) {
  const canvas = find(holder, 'canvas', HTMLCanvasElement), rulers = [make('div', 'ruler down'), make('div', 'ruler across')];
  canvas.after(...rulers);
  /** @type {Scene | null} */
  let shown = null;
  let rows = 1, cols = 1, row = 0, col = 0, dragging = false;

  /** @param {Scene} scene */
  function draw(scene) {
    shown = scene;
    [rows, cols] = [scene.grid.length, scene.grid[0].length];
    const fit = Math.min(holder.clientWidth / cols, heightOf(holder) / rows, innerHeight * LARGEST_CELL);
    const side = fit >= 2 ? Math.floor(fit) : fit, width = Math.max(cols * side, 2), height = Math.max(rows * side, 2);
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = startDrawing(canvas, width, height);
    paint(pen, scene, side);
    number(rulers[0], rows, side, 'top');
    number(rulers[1], cols, side, 'left');
    row = Math.min(row, rows - 1);
    col = Math.min(col, cols - 1);
    if (canvas.matches(':focus-visible')) {
      for (const [name, lineWidth] of /** @type {[string, number][]} */ ([['card', 6], ['text', 2]])) {
        Object.assign(pen, { strokeStyle: colour(name), lineWidth });
        pen.strokeRect(col * side + 2, row * side + 2, side - 4, side - 4);
      }
      find(holder, '.spoken', HTMLElement).textContent = t('cell', row + 1, col + 1, describe(scene, row, col));
    }
    return side;
  }
  if (!touch) return draw;

  /**
   * @param {MouseEvent} event
   * @returns {boolean} whether the pointer is on another cell than before
   */
  function point(event) {
    if (!shown) return false;
    const box = canvas.getBoundingClientRect(), before = `${row},${col}`;
    row = clamp(Math.floor((event.clientY - box.top) / box.height * rows), rows);
    col = clamp(Math.floor((event.clientX - box.left) / box.width * cols), cols);
    return before !== `${row},${col}`;
  }

  // Mouse events, so that a finger scrolls the page and only a tap edits.
  canvas.addEventListener('mousedown', event => {
    // The canvas does not take the focus from a click, so Space and the arrows go on driving the player.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    point(event);
    dragging = event.button === 0 && shown !== null;
    if (dragging) touch(row, col, false);
  });
  canvas.addEventListener('mousemove', event => {
    if (dragging && event.buttons === 1 && point(event)) touch(row, col, true);
  });
  window.addEventListener('mouseup', () => { dragging = false; });
  canvas.addEventListener('keydown', event => {
    const move = ARROWS[event.key];
    if (!shown || (!move && event.key !== ' ' && event.key !== 'Enter')) return;
    event.preventDefault();
    if (move) [row, col] = [clamp(row + move[0], rows), clamp(col + move[1], cols)];
    else touch(row, col, false);
    draw(shown);
  });
  for (const type of ['focus', 'blur']) canvas.addEventListener(type, () => shown && draw(shown));
  return draw;
}

/**
 * Numbers rows or columns from 1, or only every fifth and so on where they are close.
 * @param {HTMLElement} ruler
 * @param {number} count
 * @param {number} side of a cell
 * @param {'top' | 'left'} along
 */
function number(ruler, count, side, along) {
  const needed = parseFloat(getComputedStyle(ruler).fontSize) * (along === 'top' ? 1.2 : 0.7 * `${count}`.length + 0.3);
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find(step => step * side >= needed) ?? 1000;
  ruler.setAttribute('aria-hidden', 'true');
  ruler.replaceChildren();
  for (let at = every; at <= count; at += every) ruler.appendChild(make('span', '', `${at}`)).style[along] = `${(at - 0.5) * side}px`;
}

/**
 * Adds a small picture of a grid that cannot be edited.
 * @param {HTMLElement} parent
 * @param {Scene} scene
 */
export function drawStill(parent, scene) {
  const holder = parent.appendChild(make('div', 'board', make('div', 'sheet', make('canvas', ''))));
  createGrid(holder, undefined, () => Math.min(48 * scene.grid.length, 300))(scene);
}

/**
 * @param {number} index
 * @param {number} count
 */
export function clamp(index, count) {
  return Math.max(0, Math.min(index, count - 1));
}
