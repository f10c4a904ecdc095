// Paints a grid of bombs or of colours, with its marks, digits and boxes.

import { colour } from '../page/dom.js';
import { t } from '../page/language.js';

/** @typedef {{row: number, column: number, rows: number, columns: number, role: string}} Box */
/** @typedef {(row: number, col: number) => string} Layer gives a character for each cell, or "." for none */
/** @typedef {{grid: string[], mark: Layer, digit: Layer, boxes: Box[]}} Scene marks are those of the API's Picture */

/** Cells of this many pixels have room for marks; smaller ones are just a shade. */
const DETAILED = 11;

const COLOURS = ['floor', 'blast', 'bomb', 'on-bomb', 'due', 'spark', 'white', 'black', 'mark', 'card', 'entering', 'planted'];

/** @type {(rows: string[]) => Layer} */
export const layer = rows => (row, col) => rows[row]?.[col] ?? '.';

/** @param {string} role such as ROLE_BEST, whose name in the style sheet is "best" */
export const roleName = role => role.slice('ROLE_'.length).toLowerCase();

/**
 * Returns a cell in words.
 * @param {Scene} scene
 * @param {number} row
 * @param {number} col
 */
export function describe({ grid, mark, digit }, row, col) {
  const name = t({ O: 'bomb', W: 'COLOR_WHITE', B: 'COLOR_BLACK' }[grid[row][col]] ?? 'empty');
  if (mark(row, col) === 'X') return t('toRepaint', name);
  return digit(row, col) === '.' ? name : `${name} ${digit(row, col)}`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {number} side of a cell, in pixels
 */
export function paint(pen, scene, side) {
  const rows = scene.grid.length, cols = scene.grid[0].length, detailed = side >= DETAILED;
  const colours = Object.fromEntries(COLOURS.map(name => [name, colour(name)]));
  const image = shades(scene, colours, Math.min(cols, pen.canvas.width), Math.min(rows, pen.canvas.height), detailed);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, 0, 0, Math.max(cols * side, 2), Math.max(rows * side, 2));
  if (detailed) {
    pen.fillStyle = colours.card;
    for (let r = 1; r < rows; r++) pen.fillRect(0, r * side - 0.5, cols * side, 1);
    for (let c = 1; c < cols; c++) pen.fillRect(c * side - 0.5, 0, 1, rows * side);
    Object.assign(pen, { font: `600 ${Math.max(side * 0.4, 9)}px system-ui, sans-serif`, textAlign: 'center', textBaseline: 'middle' });
    for (let r = 0; r < rows; r++) {
      for (let c = 0; c < cols; c++) {
        pen.save();
        pen.translate((c + 0.5) * side, (r + 0.5) * side);
        paintCell(pen, colours, side, scene.grid[r][c], scene.mark(r, c), scene.digit(r, c));
        pen.restore();
      }
    }
  }
  paintBoxes(pen, scene.boxes, side, rows, cols);
}

/**
 * Returns the name of a cell's background colour. With no room for detail, that colour must say it all.
 * @param {Scene} scene
 * @param {number} row
 * @param {number} col
 * @param {boolean} detailed
 */
function shadeOf(scene, row, col, detailed) {
  const cell = scene.grid[row][col], mark = scene.mark(row, col);
  if (mark === 'X' && !detailed) return 'mark';
  if (cell === 'W' || cell === 'B') return cell === 'W' ? 'white' : 'black';
  if (mark === '!') return 'due';
  if (mark === '*' || mark === '#') return 'blast';
  if (detailed) return mark === '+' ? 'planted' : 'floor';
  if (cell !== 'O') return 'floor';
  return scene.digit(row, col) === '1' ? 'due' : 'bomb';
}

/**
 * Paints one pixel for each cell, or for every few where there are more cells
 * than pixels. That keeps any grid quick to draw.
 * @param {Scene} scene
 * @param {Record<string, string>} colours
 * @param {number} width
 * @param {number} height
 * @param {boolean} detailed
 */
function shades(scene, colours, width, height, detailed) {
  const rows = scene.grid.length, cols = scene.grid[0].length;
  const image = new ImageData(width, height), pixels = new DataView(image.data.buffer);
  const values = Object.fromEntries(COLOURS.map(name => [name, parseInt(`${colours[name].slice(1)}ff`, 16)]));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels.setUint32(4 * (y * width + x), values[shadeOf(scene, Math.floor(y * rows / height), Math.floor(x * cols / width), detailed)]);
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')).putImageData(image, 0, 0);
  return canvas;
}

/**
 * Paints what is in a cell, around the pen's origin.
 * @param {CanvasRenderingContext2D} pen
 * @param {Record<string, string>} colours
 * @param {number} side
 * @param {string} cell
 * @param {string} mark
 * @param {string} digit
 */
function paintCell(pen, colours, side, cell, mark, digit) {
  const radius = side * (side < 20 ? 0.46 : 0.37);
  pen.beginPath();
  if (mark === '!') {
    for (let point = 0; point < 16; point++) {
      const reach = side * (point % 2 ? 0.2 : 0.44), angle = point * Math.PI / 8;
      pen.lineTo(reach * Math.cos(angle), reach * Math.sin(angle));
    }
    pen.fillStyle = colours.spark;
    pen.fill();
  } else if (mark === '#') {
    // A bomb that is only cleared is an outline, with no star, because it does not go off.
    pen.arc(0, 0, side * 0.33, 0, 2 * Math.PI);
    pen.setLineDash([side * 0.12, side * 0.087]);
    Object.assign(pen, { strokeStyle: colours.bomb, lineWidth: Math.max(side / 20, 1) });
    pen.stroke();
  } else if (mark === 'X') {
    for (const reach of [side * 0.2, -side * 0.2]) {
      pen.moveTo(-reach, -side * 0.2);
      pen.lineTo(reach, side * 0.2);
    }
    Object.assign(pen, { strokeStyle: colours.mark, lineWidth: Math.max(side / 9, 2), lineCap: 'round' });
    pen.stroke();
  } else if (cell === 'O') {
    pen.arc(0, 0, radius, 0, 2 * Math.PI);
    pen.fillStyle = digit === '0' || digit === '1' ? colours.due : mark === '+' ? colours.entering : colours.bomb;
    pen.fill();
    pen.fillStyle = colours['on-bomb'];
    if (digit !== '.') pen.fillText(digit, 0, side * 0.03);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box[]} boxes
 * @param {number} side
 * @param {number} rows
 * @param {number} cols
 */
function paintBoxes(pen, boxes, side, rows, cols) {
  if (!boxes.length) return;
  // The last box is what the picture is about, so all else fades.
  const last = boxes[boxes.length - 1];
  pen.beginPath();
  pen.rect(0, 0, cols * side, rows * side);
  pen.rect(last.column * side, last.row * side, last.columns * side, last.rows * side);
  pen.fillStyle = '#80849466';
  pen.fill('evenodd');

  for (const box of boxes) {
    const name = roleName(box.role), lineWidth = Math.max(side / 10, 3);
    // On a huge board a box keeps a size that can be seen.
    const width = Math.max(box.columns * side, 14), height = Math.max(box.rows * side, 14);
    const x = (box.column + box.columns / 2) * side - width / 2, y = (box.row + box.rows / 2) * side - height / 2;
    Object.assign(pen, { strokeStyle: colour(name), fillStyle: `${colour(name)}55`, lineWidth });
    if (name === 'entering' || name === 'leaving') pen.fillRect(x, y, width, height);
    pen.strokeRect(x + lineWidth / 2, y + lineWidth / 2, width - lineWidth, height - lineWidth);
  }
}
