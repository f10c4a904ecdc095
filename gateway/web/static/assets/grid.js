import { colour, find, startDrawing } from './dom.js';
import { t } from './language.js';

/**
 * @typedef {object} Picture
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} palette names of colours
 * @property {(row: number, col: number, detailed: boolean) => number} fill a cell's index in the palette
 * @property {(pen: CanvasRenderingContext2D, side: number, detailed: boolean) => void} decorate draws on top
 * @property {(row: number, col: number) => string} describe a cell in words
 */

const MOST_HEIGHT = 420;
/** Cells of this many pixels have room for marks; smaller ones are just a shade. */
const DETAILED = 11;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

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
 * Makes a canvas a grid that can be edited by pointer and keyboard.
 * @param {HTMLElement} stage
 * @param {(row: number, col: number, dragging: boolean) => void} touch
 * @returns {(picture: Picture) => void} what draws it
 */
export function createGrid(stage, touch) {
  const holder = find(stage, '.board', HTMLElement), canvas = find(holder, 'canvas', HTMLCanvasElement);
  /** @type {Picture | null} */
  let shown = null;
  let row = 0, col = 0, dragging = false;

  /** @param {Picture} picture */
  function draw(picture) {
    const { rows, cols } = shown = picture;
    const fit = Math.min(holder.clientWidth / cols, MOST_HEIGHT / rows, 64), side = fit >= 2 ? Math.floor(fit) : fit;
    const width = Math.max(cols * side, 2), height = Math.max(rows * side, 2), detailed = side >= DETAILED;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = startDrawing(canvas, width, height);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(shades(picture, Math.min(cols, canvas.width), Math.min(rows, canvas.height), detailed), 0, 0, width, height);
    picture.decorate(pen, side, detailed);
    row = Math.min(row, rows - 1);
    col = Math.min(col, cols - 1);
    if (canvas.matches(':focus-visible')) {
      for (const [name, lineWidth] of /** @type {[string, number][]} */ ([['card', 6], ['text', 2]])) {
        Object.assign(pen, { strokeStyle: colour(name), lineWidth });
        pen.strokeRect(col * side + 2, row * side + 2, side - 4, side - 4);
      }
      find(holder, '.spoken', HTMLElement).textContent = t('cell', row, col, picture.describe(row, col));
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {boolean} whether the pointer is on another cell than before
   */
  function point(event) {
    if (!shown) return false;
    const box = canvas.getBoundingClientRect(), before = `${row},${col}`;
    row = clamp(Math.floor((event.clientY - box.top) / box.height * shown.rows), shown.rows);
    col = clamp(Math.floor((event.clientX - box.left) / box.width * shown.cols), shown.cols);
    return before !== `${row},${col}`;
  }

  // Mouse events, so that a finger scrolls the page and only a tap edits.
  canvas.addEventListener('mousedown', event => {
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
    if (move) [row, col] = [clamp(row + move[0], shown.rows), clamp(col + move[1], shown.cols)];
    else touch(row, col, false);
    draw(shown);
  });
  for (const type of ['focus', 'blur']) canvas.addEventListener(type, () => shown && draw(shown));
  return draw;
}

/**
 * @param {number} index
 * @param {number} count
 */
function clamp(index, count) {
  return Math.max(0, Math.min(index, count - 1));
}

/**
 * Paints one pixel for each cell, or for every few where there are more cells
 * than pixels. That keeps any grid quick to draw.
 * @param {Picture} picture
 * @param {number} width
 * @param {number} height
 * @param {boolean} detailed
 */
function shades({ rows, cols, palette, fill }, width, height, detailed) {
  const image = new ImageData(width, height), pixels = new DataView(image.data.buffer);
  const values = palette.map(name => parseInt(`${colour(name).slice(1)}ff`, 16));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels.setUint32(4 * (y * width + x), values[fill(Math.floor(y * rows / height), Math.floor(x * cols / width), detailed)]);
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')).putImageData(image, 0, 0);
  return canvas;
}

/**
 * Draws thin lines between the cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} rows
 * @param {number} cols
 * @param {number} side
 */
export function drawLines(pen, rows, cols, side) {
  pen.fillStyle = colour('card');
  for (let r = 1; r < rows; r++) pen.fillRect(0, r * side - 0.5, cols * side, 1);
  for (let c = 1; c < cols; c++) pen.fillRect(c * side - 0.5, 0, 1, rows * side);
}
