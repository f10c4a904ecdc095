import { call } from '../page/api.js';
import { cells, join } from '../page/contest.js';
import { find, make, onClick } from '../page/dom.js';
import { createFrame } from './frame.js';
import { createGrid, drawStill, withCell } from '../drawing/grid.js';
import { t } from '../page/language.js';
import { showLegend } from '../drawing/legend.js';
import { layer } from '../drawing/scene.js';

/** @typedef {{repaints: number, row: number, column: number, cornerColor: string, mask: string[]}} Best */
/** @typedef {{row: number, column: number}} Corner */

const EXAMPLE = [
  'BBWBWBWWBWBB', 'WWBWBWBWBBWW', 'BBWBWBWBWBWB', 'WWBWBBBWBWBB', 'BWWBWBWBWBWW',
  'WBBWBWBWWWBW', 'BBWBWBWBWBWB', 'WWBWWWBWBWBB', 'BWWBWBWBWBWW', 'WBBBWWBWBBBW',
];

/** @type {import('../playground/workbench.js').Problem} */
export const chessboard = {
  name: 'chessboard',
  variants: [1018, 25682],
  methods: ['sliding-sums', 'brute-force'],
  example: join({ header: ['10', '12'], lines: EXAMPLE }),
  variantOf: ({ header }) => header.length > 2 ? 25682 : 1018,
  createView,
  async preview(holder, input, signal) {
    const request = requestFor(input), { row, column, mask } = /** @type {Best} */ (await call('chessboard/solve', request, signal));
    const boxes = [{ row, column, rows: request.size, columns: request.size, role: 'ROLE_BEST' }], marks = layer(mask);
    drawStill(holder, { grid: request.board, mark: (r, c) => marks(r - row, c - column), digit: layer([]), boxes });
    holder.append(make('p', 'hint', t('bestMarked')));
  },
};

/** @param {import('../page/contest.js').Input} input */
const requestFor = ({ header, lines }) => ({ board: lines.map(cells), size: Number(header[2] || 8), explain: true });

/** @type {import('../playground/workbench.js').CreateView} */
function createView(stage, { edit }) {
  const slider = find(stage, '.size', HTMLInputElement);
  /** @type {string[]} */
  let board = [];
  /** @type {Best | null} */
  let best = null;
  /** @type {Corner | null} Where the user has put the window. Until then it follows the best one. */
  let tried = null;
  let size = 8, sizeInHeader = true, brush = 'W';

  function changed() {
    render();
    edit(join({ header: [board.length, board[0].length, ...(sizeInHeader ? [size] : [])].map(String), lines: board }));
  }

  /** @type {(row: number, col: number, dragging?: boolean) => void} */
  function flip(row, col, dragging = false) {
    if (!dragging) brush = board[row][col] === 'W' ? 'B' : 'W';
    board = withCell(board, row, col, brush);
    changed();
  }

  /** @param {Corner | null} corner */
  function tryWindow(corner) {
    if (corner && tried && corner.row === tried.row && corner.column === tried.column) return;
    tried = corner;
    render();
  }

  const draw = createGrid(find(stage, '.view .board', HTMLElement), flip);
  const placeFrame = createFrame(find(stage, '.frame', HTMLElement), (row, column) => tryWindow({ row, column }), flip);
  const toBest = onClick(stage, '.to-best', () => tryWindow(null));
  slider.addEventListener('input', () => {
    size = slider.valueAsNumber;
    sizeInHeader = true;
    tried = null;
    if (best) changed();
  });

  function render() {
    if (!best) return;
    const rows = board.length, cols = board[0].length;
    find(stage, '.answer', HTMLElement).textContent = t('repaints', best.repaints);
    find(stage, '.reason', HTMLElement).textContent = t('bestWindow', best.row + 1, best.column + 1, t(best.cornerColor));
    slider.max = `${Math.min(rows, cols)}`;
    slider.value = find(stage, 'output', HTMLOutputElement).value = `${size}`;

    // While a new size waits for its answer, the window keeps the size of the old one.
    const span = best.mask.length, { row, column } = tried ?? best, white = countWithWhiteCorner(board, row, column, span);
    const black = span * span - white;
    find(stage, '.counts', HTMLElement).textContent = t('counts', row + 1, column + 1, white, black);
    toBest.disabled = row === best.row && column === best.column;
    showLegend(find(stage, '.view .legend', HTMLElement), ['X', 'box-current', 'box-best']);

    /** @type {import('../drawing/scene.js').Layer} */
    function mark(r, c) {
      const inside = r >= row && r < row + span && c >= column && c < column + span;
      const whiteIsCheaper = white <= black;
      return inside && differs(board[r][c], r - row, c - column) === whiteIsCheaper ? 'X' : '.';
    }
    const boxes = [{ row: best.row, column: best.column, rows: span, columns: span, role: 'ROLE_BEST' }];
    if (!toBest.disabled) boxes.push({ row, column, rows: span, columns: span, role: 'ROLE_CURRENT' });
    placeFrame({ row, column, size: span, rows, cols, side: draw({ grid: board, mark, digit: () => '.', boxes }) });
  }

  return {
    render,
    async show(input, signal) {
      const request = requestFor(input);
      best = await call('chessboard/solve', request, signal);
      if (request.size !== size || request.board.join() !== board.join()) tried = null;
      ({ board, size } = request);
      if (tried && (tried.row + size > board.length || tried.column + size > board[0].length)) tried = null;
      sizeInHeader = input.header.length > 2;
      return request;
    },
  };
}

/**
 * Says whether a cell of a window differs from a chessboard with a white corner.
 * @param {string} cell
 * @param {number} row within the window
 * @param {number} col within the window
 */
function differs(cell, row, col) {
  return cell !== ((row + col) % 2 === 0 ? 'W' : 'B');
}

/**
 * Counts the cells that a window must repaint for a white corner. A black corner takes all the others.
 * @param {string[]} board
 * @param {number} top
 * @param {number} left
 * @param {number} size
 */
function countWithWhiteCorner(board, top, left, size) {
  let count = 0;
  for (let r = 0; r < size; r++) {
    for (let c = 0; c < size; c++) count += Number(differs(board[top + r][left + c], r, c));
  }
  return count;
}
