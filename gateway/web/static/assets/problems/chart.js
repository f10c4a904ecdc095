import { colour, startDrawing } from '../page/dom.js';
import { t } from '../page/language.js';

/**
 * Draws HP at the start and after each room, with the critical room marked.
 * Only positions go through doubles; every number shown is the service's own text.
 * @param {HTMLCanvasElement} canvas
 * @param {import('./dungeon.js').Answer} answer
 */
export function drawChart(canvas, { maxHp, criticalRoom, steps }) {
  // Narrower than its margins, the steps below would run backwards.
  const width = Math.max(canvas.clientWidth, 200), height = canvas.clientHeight, pen = startDrawing(canvas, width, height);
  const em = 0.8 * parseFloat(getComputedStyle(canvas).fontSize);
  const left = 2 * em, right = width - 2 * em, top = 2.2 * em, bottom = height - 2 * em, count = steps.length;
  Object.assign(pen, { font: `${em}px system-ui, sans-serif`, fillStyle: colour('soft'), textAlign: 'center' });
  if (!count) {
    pen.fillText(t('tooLongToChart'), width / 2, height / 2);
    return;
  }
  /** @type {(room: number) => number} */
  const x = room => left + (room + 1) / count * (right - left);
  /** @type {(room: number) => number} */
  const y = room => room < 0 ? top : bottom - Number(steps[room].hp) / Number(maxHp) * (bottom - top);

  const closest = Math.max(count / (right - left) * (30 + 9 * `${count}`.length), 1), tens = 10 ** Math.floor(Math.log10(closest));
  const every = tens * ([1, 2, 5].find(step => step * tens >= closest) || 10);
  pen.fillText(t('start'), left, height - 6);
  for (let room = every - 1; room < count; room += every) pen.fillText(`${room + 1}`, x(room), height - 6);
  pen.textAlign = 'left';
  pen.fillText(t('hp', maxHp), 2, top - 10);
  pen.fillText('0', 2, bottom + 4);
  pen.fillStyle = colour('line');
  for (const level of [top, bottom]) pen.fillRect(left, level, right - left, 1);

  // With more rooms than pixels, each pixel keeps its highest and lowest, so that no dip is lost.
  const line = new Path2D(), perPixel = Math.ceil(count / (right - left));
  line.moveTo(left, top);
  for (let first = 0; first < count; first += perPixel) {
    const heights = steps.slice(first, first + perPixel).map((_, i) => y(first + i)), at = x(first + heights.length - 1);
    for (const level of [Math.min(...heights), Math.max(...heights), heights[heights.length - 1]]) line.lineTo(at, level);
  }
  const ink = colour('current');
  Object.assign(pen, { strokeStyle: ink, lineWidth: perPixel > 1 ? 1 : 2, lineJoin: 'round', fillStyle: `${ink}22` });
  pen.stroke(line);
  line.lineTo(right, bottom);
  line.lineTo(left, bottom);
  pen.fill(line);

  pen.fillStyle = ink;
  for (let room = -1; count <= 40 && room < count; room++) {
    pen.beginPath();
    pen.arc(x(room), y(room), 3.5, 0, 2 * Math.PI);
    pen.fill();
  }
  if (criticalRoom !== undefined) {
    const at = x(criticalRoom);
    pen.fillStyle = colour('bad');
    for (let dash = top + 12; dash < y(criticalRoom) - 6; dash += 8) pen.fillRect(at - 0.75, dash, 1.5, 4);
    pen.fill(new Path2D(`M${at - 7} ${top - 3}h14l-7 12z`));
  }
}
