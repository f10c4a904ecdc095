import { watch } from './api.js';
import { cells, join } from './contest.js';
import { colour, find, onClick } from './dom.js';
import { createGrid, drawLines, withCell } from './grid.js';
import { t } from './language.js';

/** @typedef {import('./api.js').Frame} Frame */

/** @type {import('./workbench.js').Problem} */
export const bomberman = {
  name: 'bomberman',
  variants: [16918, 16919],
  example: '6 9 5\n.........\n..O......\n......O..\n.....O...\n.O.......\nO.O......\n',
  createView,
};

/** @type {import('./workbench.js').CreateView} */
function createView(stage, { edit, fail }) {
  const scrub = find(stage, '.scrub', HTMLInputElement), speed = find(stage, '.speed', HTMLSelectElement);
  /** @type {string[]} */
  let grid = [];
  /** @type {Frame | null} */
  let frame = null;
  // The second that the input asks for, the ends of the slider, and where the user wants to be.
  let asked = 0n, first = 0n, last = 0n, wanted = 0n;
  let playing = false, brush = 'O', stream = new AbortController();

  const draw = createGrid(stage, (row, col, dragging) => {
    if (!dragging) brush = grid[row][col] === 'O' ? '.' : 'O';
    grid = withCell(grid, row, col, brush);
    pause();
    wanted = 0n;
    // Until the service's own frame comes, show what was drawn.
    frame = frame && { ...frame, second: '0', phase: 'PHASE_INITIAL', grid, fuses: grid.map(line => line.replace(/O/g, '3')) };
    render();
    edit(join({ header: [`${grid.length}`, `${grid[0].length}`, `${asked}`], lines: grid }));
  });

  /**
   * Shows one second, or plays from it to the end.
   * @param {bigint} second
   * @param {boolean} play
   */
  async function go(second, play) {
    if (!grid.length) return;
    stream.abort();
    const { signal } = stream = new AbortController();
    wanted = second < 0n ? 0n : second > last ? last : second;
    playing = play;
    const request = { grid, fromSecond: `${wanted}`, toSecond: `${play ? last : wanted}`, interval: speed.value, explain: true };
    try {
      await watch(request, signal, next => {
        frame = next;
        wanted = BigInt(next.second);
        render();
      });
    } catch (error) {
      if (!signal.aborted) fail(error);
    }
    if (!signal.aborted) pause();
  }

  function pause() {
    stream.abort();
    playing = false;
    playButton.textContent = t('play');
  }

  const playButton = onClick(stage, '.play', () => playing ? pause() : go(wanted < first || wanted === last ? first : wanted + 1n, true));
  onClick(stage, '.back', () => go(wanted - 1n, false));
  onClick(stage, '.step', () => go(wanted + 1n, false));
  scrub.addEventListener('input', () => go(first + BigInt(scrub.value), false));
  speed.addEventListener('change', () => playing && go(wanted, true));

  function render() {
    playButton.textContent = t(playing ? 'pause' : 'play');
    if (!frame) return;
    find(stage, '.answer', HTMLElement).textContent = t(frame.second === `${asked}` ? 'secondAsked' : 'second', frame.second);
    find(stage, '.reason', HTMLElement).textContent = t(frame.phase, frame.bombCount);
    scrub.max = `${last - first}`;
    scrub.value = `${wanted < first ? 0n : wanted - first}`;
    scrub.setAttribute('aria-valuetext', t('second', frame.second));
    draw(picture(frame));
  }

  return {
    render,
    leave: pause,
    async show({ header, lines }) {
      const rows = lines.map(cells);
      if (rows.join() !== grid.join()) wanted = 0n;
      grid = rows;
      asked = BigInt(header[2]);
      // The slider shows a few periods at least, and for a late second only those before it.
      [first, last] = asked > 200n ? [asked - 12n, asked] : [0n, asked > 12n ? asked : 12n];
      go(wanted, false);
      return { grid, second: `${asked}`, explain: true };
    },
  };
}

/**
 * The grid is full before every blast, so in that phase an empty cell is one that was hit.
 * @param {Frame} frame
 * @returns {import('./grid.js').Picture}
 */
function picture({ fuses, phase }) {
  const rows = fuses.length, cols = fuses[0].length, blast = phase === 'PHASE_EXPLODE';
  return {
    rows,
    cols,
    palette: ['floor', 'blast', 'bomb', 'due'],
    fill: (r, c, detailed) => fuses[r][c] === '.' ? Number(blast) : detailed ? 0 : fuses[r][c] === '1' ? 3 : 2,
    describe: (r, c) => fuses[r][c] === '.' ? t('empty') : `${t('bomb')} ${fuses[r][c]}`,
    decorate(pen, side, detailed) {
      if (!detailed) return;
      drawLines(pen, rows, cols, side);
      const [spark, due, bomb, onBomb] = ['spark', 'due', 'bomb', 'on-bomb'].map(colour);
      Object.assign(pen, { font: `600 ${Math.max(side * 0.4, 9)}px system-ui, sans-serif`, textAlign: 'center', textBaseline: 'middle' });
      fuses.forEach((line, r) => Array.from(line).forEach((fuse, c) => {
        const x = (c + 0.5) * side, y = (r + 0.5) * side;
        pen.beginPath();
        if (fuse !== '.') {
          pen.arc(x, y, side * (side < 20 ? 0.46 : 0.37), 0, 2 * Math.PI);
          pen.fillStyle = fuse === '1' ? due : bomb;
          pen.fill();
          pen.fillStyle = onBomb;
          pen.fillText(fuse, x, y + side * 0.03);
        } else if (blast) {
          for (let point = 0; point < 16; point++) {
            const reach = side * (point % 2 ? 0.12 : 0.3), angle = point * Math.PI / 8;
            pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
          }
          pen.fillStyle = spark;
          pen.fill();
        }
      }));
    },
  };
}
