import { call } from './api.js';
import { cells, join } from './contest.js';
import { colour, find } from './dom.js';
import { createGrid, drawLines, withCell } from './grid.js';
import { t } from './language.js';

/** @typedef {{repaints: number, row: number, column: number, cornerColor: string, mask: string[]}} Best */

/** @type {import('./workbench.js').Problem} */
export const chessboard = {
  name: 'chessboard',
  variants: [1018, 25682],
  example: '7 10 4\nBBWWBBBWWB\nWWBBBWBWBB\nBBWWWBBBWW\nBWWBBWBWWB\nWBBBWBWWBB\nWWBWWBBWBW\nBBBWWWBBBW\n',
  createView,
};

/** @type {import('./workbench.js').CreateView} */
function createView(stage, { edit }) {
  const slider = find(stage, '.size', HTMLInputElement);
  /** @type {string[]} */
  let board = [];
  /** @type {Best | null} */
  let best = null;
  let size = 8, sizeInHeader = true, brush = 'W';

  function changed() {
    render();
    edit(join({ header: [board.length, board[0].length, ...(sizeInHeader ? [size] : [])].map(String), lines: board }));
  }

  const draw = createGrid(stage, (row, col, dragging) => {
    if (!dragging) brush = board[row][col] === 'W' ? 'B' : 'W';
    board = withCell(board, row, col, brush);
    changed();
  });
  slider.addEventListener('input', () => {
    size = slider.valueAsNumber;
    sizeInHeader = true;
    if (best) changed();
  });

  function render() {
    if (!best) return;
    find(stage, '.answer', HTMLElement).textContent = t('repaints', best.repaints);
    find(stage, '.reason', HTMLElement).textContent = t('bestWindow', best.row, best.column, t(best.cornerColor));
    slider.max = `${Math.min(board.length, board[0].length)}`;
    slider.value = find(stage, 'output', HTMLOutputElement).value = `${size}`;
    draw(picture(board, best));
  }

  return {
    render,
    leave() {},
    async show({ header, lines }, signal) {
      const request = { board: lines.map(cells), size: Number(header[2] || 8), explain: true };
      best = await call('chessboard/solve', request, signal);
      ({ board, size } = request);
      sizeInHeader = header.length > 2;
      return request;
    },
  };
}

/**
 * @param {string[]} board
 * @param {Best} best
 * @returns {import('./grid.js').Picture}
 */
function picture(board, { row, column, mask }) {
  const rows = board.length, cols = board[0].length, size = mask.length;
  /** @type {(r: number, c: number) => boolean} */
  const marked = (r, c) => (mask[r - row] || '')[c - column] === 'X';
  return {
    rows,
    cols,
    palette: ['black', 'white', 'mark'],
    fill: (r, c, detailed) => !detailed && marked(r, c) ? 2 : Number(board[r][c] === 'W'),
    describe(r, c) {
      const name = t(board[r][c] === 'W' ? 'COLOR_WHITE' : 'COLOR_BLACK');
      return marked(r, c) ? t('toRepaint', name) : name;
    },
    decorate(pen, side, detailed) {
      if (detailed) drawLines(pen, rows, cols, side);
      // Fade all but the window.
      pen.beginPath();
      pen.rect(0, 0, cols * side, rows * side);
      pen.rect(column * side, row * side, size * side, size * side);
      pen.fillStyle = '#80849466';
      pen.fill('evenodd');

      pen.beginPath();
      for (let i = 0; detailed && i < size * size; i++) {
        const r = row + Math.floor(i / size), c = column + i % size;
        for (const [from, to] of marked(r, c) ? [[0.3, 0.7], [0.7, 0.3]] : []) {
          pen.moveTo((c + from) * side, (r + 0.3) * side);
          pen.lineTo((c + to) * side, (r + 0.7) * side);
        }
      }
      Object.assign(pen, { strokeStyle: colour('mark'), lineWidth: Math.max(side / 9, 2), lineCap: 'round' });
      pen.stroke();
      // On a huge board the frame keeps a size that can be seen.
      const lineWidth = detailed ? 4 : 3, span = Math.max(size * side, 14), overhang = (span - size * side) / 2;
      Object.assign(pen, { strokeStyle: colour('frame'), lineWidth });
      pen.strokeRect(column * side - overhang + lineWidth / 2, row * side - overhang + lineWidth / 2, span - lineWidth, span - lineWidth);
    },
  };
}
