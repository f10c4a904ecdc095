// The chessboard's window, as a handle over the canvas that a mouse, a finger or the arrow keys can move.

import { ARROWS, clamp } from '../drawing/grid.js';

/**
 * @param {HTMLElement} handle
 * @param {(row: number, column: number) => void} move takes the window's new corner
 * @param {(row: number, column: number) => void} tap takes a cell that was clicked through the handle
 */
export function createFrame(handle, move, tap) {
  let at = { row: 0, column: 0, size: 1, rows: 1, cols: 1, side: 1 };
  /** @type {{x: number, y: number, row: number, column: number, moved: boolean} | null} */
  let grip = null;

  /** @type {(row: number, column: number) => void} */
  const moveTo = (row, column) => move(clamp(row, at.rows - at.size + 1), clamp(column, at.cols - at.size + 1));

  handle.addEventListener('pointerdown', event => {
    if (event.button !== 0) return;
    handle.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, y: event.clientY, row: at.row, column: at.column, moved: false };
  });
  handle.addEventListener('pointermove', event => {
    if (!grip) return;
    const down = event.clientY - grip.y, across = event.clientX - grip.x;
    // No hand is quite still, so a few pixels are still a click.
    if (Math.hypot(down, across) > 6) grip.moved = true;
    if (grip.moved) moveTo(grip.row + Math.round(down / at.side), grip.column + Math.round(across / at.side));
  });
  handle.addEventListener('pointerup', event => {
    const box = handle.getBoundingClientRect();
    /** @param {number} pixels */
    const cells = pixels => clamp(Math.floor(pixels / at.side), at.size);
    if (grip && !grip.moved) tap(at.row + cells(event.clientY - box.top), at.column + cells(event.clientX - box.left));
    grip = null;
  });
  handle.addEventListener('pointercancel', () => { grip = null; });
  handle.addEventListener('keydown', event => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    moveTo(at.row + arrow[0], at.column + arrow[1]);
  });

  /** @param {typeof at} place */
  return place => {
    at = place;
    const { row, column, size, side } = place;
    const span = `${size * side}px`;
    Object.assign(handle.style, { top: `${row * side}px`, left: `${column * side}px`, width: span, height: span });
  };
}
