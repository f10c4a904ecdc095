import { make, startDrawing } from '../page/dom.js';
import { t } from '../page/language.js';
import { paint } from './scene.js';

/** The marks of a grid: the text for each, and the cell to show it on. */
const MARKS = [
  { symbol: 'digit', text: 'legendDigit', cell: 'O' },
  { symbol: '+', text: 'legendPlanted', cell: 'O' },
  { symbol: '!', text: 'legendGoesOff', cell: 'O' },
  { symbol: '#', text: 'legendCleared', cell: 'O' },
  { symbol: '*', text: 'legendBlast', cell: '.' },
  { symbol: 'X', text: 'legendWrong', cell: 'W' },
];

/** The roles of boxes and bars. Each is also the key of its text. */
const ROLES = ['box-current', 'box-best', 'box-entering', 'box-leaving', 'bar-current', 'bar-best', 'bar-leaving'];

const SIDE = 40;

/**
 * Explains some marks and roles. A mark is painted by the code that paints the grid, so the two cannot differ.
 * @param {HTMLElement} element
 * @param {string[]} symbols
 */
export function showLegend(element, symbols) {
  const marks = MARKS.filter(({ symbol }) => symbols.includes(symbol)).map(({ symbol, text, cell }) => {
    const canvas = document.createElement('canvas');
    const scene = { grid: [cell], mark: () => symbol, digit: () => symbol === 'digit' ? '3' : '.', boxes: [] };
    paint(startDrawing(canvas, SIDE, SIDE), scene, SIDE);
    return make('li', '', canvas, t(text));
  });
  const roles = ROLES.filter(role => symbols.includes(role)).map(role => make('li', '', make('i', role.replace('-', ' ')), t(role)));
  element.replaceChildren(...marks, ...roles);
}
