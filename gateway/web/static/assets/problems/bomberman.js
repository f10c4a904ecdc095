import { call, stream as readStream } from '../page/api.js';
import { cells, join } from '../page/contest.js';
import { find } from '../page/dom.js';
import { createGrid, drawStill, withCell } from '../drawing/grid.js';
import { t } from '../page/language.js';
import { showLegend } from '../drawing/legend.js';
import { layer } from '../drawing/scene.js';

/** @typedef {import('../page/api.js').Frame} Frame */

/** @type {import('../playground/workbench.js').Problem} */
export const bomberman = {
  name: 'bomberman',
  variants: [16918, 16919],
  methods: ['closed-form', 'queue', 'timers'],
  example: '6 9 5\n.........\n..O......\n......O..\n.....O...\n.O.......\nO.O......\n',
  createView,
  async preview(holder, { lines }) {
    drawStill(holder, { grid: lines.map(cells), mark: layer([]), digit: layer([]), boxes: [] });
  },
};

/** @type {import('../playground/workbench.js').CreateView} */
function createView(stage, tab) {
  /** @type {string[]} */
  let grid = [];
  /** @type {Frame | null} */
  let frame = null;
  /** @type {string[]} The fuses one second before the frame. They tell which bombs go off in it. */
  let fusesBefore = [];
  /** @type {import('../playground/verdict.js').Difference | null} */
  let difference = null;
  // The second that the input asks for, the ends of the slider, and where the user wants to be.
  let asked = 0n, first = 0n, last = 12n, wanted = 0n;
  let playing = false, brush = 'O', stream = new AbortController();

  const draw = createGrid(find(stage, '.view .board', HTMLElement), (row, col, dragging) => {
    if (!dragging) brush = grid[row][col] === 'O' ? '.' : 'O';
    grid = withCell(grid, row, col, brush);
    pause();
    wanted = 0n;
    // Until the service's own frame comes, show what was drawn.
    frame = frame && { ...frame, second: '0', phase: 'PHASE_INITIAL', grid, fuses: grid.map(line => line.replace(/O/g, '3')) };
    tab.render();
    tab.edit(join({ header: [`${grid.length}`, `${grid[0].length}`, `${asked}`], lines: grid }));
  });

  /**
   * Shows one second, or plays from it to the second that the input asks for.
   * @param {bigint} second
   * @param {boolean} play
   */
  async function go(second, play) {
    stream.abort();
    stream = new AbortController();
    const { signal } = stream;
    wanted = second < 0n ? 0n : second > last ? last : second;
    playing = play;
    if (!grid.length) return; // A key came before the input was solved, so show will go on from here.
    const end = play && asked > wanted ? asked : wanted;
    const request = { grid, fromSecond: `${wanted}`, toSecond: `${end}`, interval: tab.interval(), explain: true };
    try {
      /** @type {string[]} */
      let fuses = [];
      if (wanted >= 3n && wanted % 2n === 1n) {
        ({ fuses } = await call('bomberman/solve', { grid, second: `${wanted - 1n}`, explain: true }, signal));
      }
      await readStream('bomberman/watch', request, signal, (/** @type {Frame} */ next) => {
        [frame, fusesBefore, fuses] = [next, fuses, next.fuses];
        wanted = BigInt(next.second);
        tab.render();
      });
    } catch (error) {
      if (!signal.aborted) tab.fail(error);
    }
    if (signal.aborted) return;
    pause();
    tab.render();
  }

  function pause() {
    stream.abort();
    playing = false;
  }

  /** @type {import('../playground/transport.js').Film} */
  const film = {
    toggle() {
      if (playing) pause();
      else go(wanted < first || wanted >= asked ? first : wanted + 1n, true);
      tab.render();
    },
    step: by => go(wanted + BigInt(by), false),
    seek: position => go(first + BigInt(position), false),
    retime: () => playing && go(wanted, true),
    state: () => ({
      playing,
      position: wanted < first ? 0 : Number(wanted - first),
      last: Number(last - first),
      label: t('second', wanted),
    }),
  };

  return {
    film,
    leave: pause,
    render() {
      if (!frame) return;
      const isAnswer = frame.second === `${asked}`;
      find(stage, '.answer', HTMLElement).textContent = t(isAnswer ? 'secondAsked' : 'second', frame.second);
      find(stage, '.reason', HTMLElement).textContent = t(frame.phase, frame.bombCount);
      showLegend(find(stage, '.view .legend', HTMLElement), ['digit', '!', '#']);
      draw(scene(frame, fusesBefore, isAnswer ? difference : null));
    },
    checked(found) {
      difference = found;
      if (found) go(asked, false);
    },
    async show({ header, lines }) {
      const rows = lines.map(cells);
      if (grid.length && rows.join() !== grid.join()) [wanted, playing] = [0n, false];
      grid = rows;
      asked = BigInt(header[2]);
      // The slider shows a few periods at least, and for a late second only those before it.
      [first, last] = asked > 200n ? [asked - 12n, asked] : [0n, asked > 12n ? asked : 12n];
      go(playing && wanted < first ? first : wanted, playing);
      return { grid, second: `${asked}`, explain: true };
    },
  };
}

/**
 * @param {Frame} frame
 * @param {string[]} fusesBefore
 * @param {import('../playground/verdict.js').Difference | null} difference where a checked output first went wrong
 * @returns {import('../drawing/scene.js').Scene}
 */
function scene({ grid, fuses, phase }, fusesBefore, difference) {
  const before = layer(fusesBefore);
  /** @type {import('../drawing/scene.js').Layer} */
  function mark(row, col) {
    if (phase !== 'PHASE_EXPLODE' || grid[row][col] === 'O') return '.';
    // The grid is full before every blast, so an empty cell held a bomb that went off or was cleared.
    return before(row, col) === '1' ? '!' : '#';
  }
  const boxes = [];
  if (difference && grid[difference.line - 1]?.[difference.column - 1]) {
    boxes.push({ row: difference.line - 1, column: difference.column - 1, rows: 1, columns: 1, role: 'ROLE_CURRENT' });
  }
  return { grid, mark, digit: layer(fuses), boxes };
}
