import { call } from '../page/api.js';
import { drawChart } from './chart.js';
import { join, numbers } from '../page/contest.js';
import { find, make, onClick, stamp } from '../page/dom.js';
import { t } from '../page/language.js';
import { createTrial } from './trial.js';

/** @typedef {{kind: number, attack: number, health: number}} Room */
/** @typedef {{maxHp: string, criticalRoom?: number, steps: {blows: number, hpChange: string, hp: string, attack: string}[]}} Answer */

const PAGE = 8;
/** The service explains no more rooms than this. */
const MOST_EXPLAINED = 200000;

/** @type {import('../playground/workbench.js').Problem} */
export const dungeon = {
  name: 'dungeon',
  variants: [16434],
  methods: ['greedy', 'binary-search'],
  example: '6 3\n1 4 10\n2 1 8\n1 5 18\n1 3 9\n2 2 40\n1 6 20\n',
  createView,
  async preview(holder, input, signal) {
    const answer = await call('dungeon/solve', requestFor(input), signal);
    const canvas = /** @type {HTMLCanvasElement} */ (make('canvas', 'chart'));
    holder.append(canvas, make('p', 'hint', t('chartOfRight')));
    drawChart(canvas, answer);
  },
};

/** @param {import('../page/contest.js').Input} input */
function requestFor({ header, lines }) {
  const rooms = lines.map(line => {
    const [kind, a, h] = numbers(line);
    return { kind: Number(kind), attack: Number(a), health: Number(h) };
  });
  return { attack: Number(header[1]), rooms, explain: lines.length <= MOST_EXPLAINED };
}

/** @type {import('../playground/workbench.js').CreateView} */
function createView(stage, { edit }) {
  const attackField = find(stage, '.attack', HTMLInputElement), trial = createTrial(find(stage, '.trial', HTMLElement), render);
  /** @type {Room[]} */
  let rooms = [];
  /** @type {Answer | null} */
  let answer = null;
  let attack = 1, top = 0, markedRoom = 0;

  function changed() {
    edit(join({ header: [`${rooms.length}`, `${attack}`], lines: rooms.map(room => `${room.kind} ${room.attack} ${room.health}`) }));
    render();
  }

  /**
   * Passes on a field's value whenever it is a valid one, and restores it on leaving if not.
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {(value: number) => void} set
   */
  function bind(field, set) {
    field.addEventListener('input', () => {
      if (!answer || !field.checkValidity()) return;
      set(Number(field.value));
      changed();
    });
    field.addEventListener('blur', render);
    return field;
  }

  /** @param {number} room to bring into the table */
  function turnTo(room) {
    top = Math.floor(Math.max(0, Math.min(room, rooms.length - 1)) / PAGE) * PAGE;
    render();
  }

  // The rows are made once and filled in again, so that typing keeps its focus.
  const rows = Array.from({ length: PAGE }, (_, i) => {
    const row = find(stage, 'tbody', HTMLElement).appendChild(stamp('room'));
    row.hidden = true;
    const fields = [
      bind(find(row, 'select', HTMLSelectElement), value => { rooms[top + i].kind = value; }),
      bind(find(row, '.a', HTMLInputElement), value => { rooms[top + i].attack = value; }),
      bind(find(row, '.h', HTMLInputElement), value => { rooms[top + i].health = value; }),
    ];
    const remove = onClick(row, 'button', () => {
      rooms.splice(top + i, 1);
      turnTo(top);
      changed();
      if (row.hidden || rooms.length === 1) add.focus();
    });
    return { row, fields, remove };
  });
  bind(attackField, value => { attack = value; });
  const add = onClick(stage, '.add', () => {
    if (!answer) return;
    rooms.push({ kind: 1, attack: 3, health: 20 });
    turnTo(rooms.length);
    changed();
  });
  onClick(stage, '.earlier', () => turnTo(top - PAGE));
  onClick(stage, '.later', () => turnTo(top + PAGE));
  const toCritical = onClick(stage, '.to-critical', () => turnTo(markedRoom));

  /**
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {number} value
   */
  function fill(field, value) {
    if (field !== document.activeElement) field.value = `${value}`;
  }

  function render() {
    if (!answer) return;
    const { walk, death } = trial.render(answer), { criticalRoom, steps } = walk;
    markedRoom = criticalRoom ?? 0;
    find(stage, '.answer', HTMLElement).textContent = t('maxHp', answer.maxHp);
    const reason = answer.criticalRoom === undefined ? t('unharmed') : t('critical', answer.criticalRoom + 1);
    find(stage, '.reason', HTMLElement).textContent = steps.length ? reason : '';
    drawChart(find(stage, '.chart', HTMLCanvasElement), walk);
    find(stage, 'table', HTMLElement).classList.toggle('long', walk.maxHp.length > 8); // There is no room for both columns.
    fill(attackField, attack);
    rows.forEach(({ row, fields, remove }, i) => {
      const room = rooms[top + i], reached = death === undefined || top + i <= death, step = reached ? steps[top + i] : undefined;
      row.hidden = !room;
      if (!room) return;
      [room.kind, room.attack, room.health].forEach((value, f) => fill(fields[f], value));
      const isCritical = top + i === criticalRoom;
      row.classList.toggle('critical', isCritical);
      find(row, 'th', HTMLElement).textContent = `${top + i + 1}${isCritical ? ' ▼' : ''}`;
      find(row, '.change', HTMLElement).textContent = step?.hpChange.replace(/^(?=[1-9])/, '+').replace('-', '−') ?? '';
      find(row, '.blows', HTMLElement).textContent = step ? `${step.blows || '–'}` : '';
      find(row, '.attack-after', HTMLElement).textContent = step?.attack ?? '';
      find(row, '.hp', HTMLElement).textContent = step?.hp ?? '';
      remove.disabled = rooms.length === 1;
    });
    find(stage, '.pager', HTMLElement).hidden = rooms.length <= PAGE;
    find(stage, '.page', HTMLElement).textContent = t('page', top + 1, Math.min(top + PAGE, rooms.length), rooms.length);
    toCritical.hidden = criticalRoom === undefined;
  }

  return {
    render,
    async show(input, signal, output) {
      const request = requestFor(input);
      if (answer && answer.maxHp !== output.trim()) trial.forget();
      answer = request.explain ? await call('dungeon/solve', request, signal) : { maxHp: output.trim(), steps: [] };
      ({ attack, rooms } = request);
      if (top >= rooms.length) top = 0;
      return request;
    },
  };
}
