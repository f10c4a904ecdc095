import { hasJudge } from './api.js';
import { bomberman } from './bomberman.js';
import { chessboard } from './chessboard.js';
import { find, onClick } from './dom.js';
import { dungeon } from './dungeon.js';
import { createJudge } from './judge.js';
import { listenForKeys } from './keys.js';
import { locale, switchLanguage, t, translate } from './language.js';
import { handedOver } from './storage.js';
import { createWorkbench } from './workbench.js';

const problems = [bomberman, chessboard, dungeon], benches = problems.map(createWorkbench);
const tabs = benches.map(({ name }) => find(document, `#tab-${name}`, HTMLButtonElement));
const judge = createJudge((problem, input) => {
  // A new entry in the history lets Back return to the result.
  location.hash = `${problem.name}?${new URLSearchParams({ input, method: problem.methods[0] })}`;
});
/** Each tab has two modes: judging a program, and the playground. */
let selected = 0, judging = false;

/**
 * @param {number} index
 * @param {boolean} toJudge
 * @param {URLSearchParams} link for the playground
 * @param {number} [number] of the problem, for judging
 */
function select(index, toJudge = judging, link = new URLSearchParams(), number = undefined) {
  [selected, judging] = [index, toJudge];
  tabs.forEach((tab, i) => {
    tab.setAttribute('aria-selected', `${i === index}`);
    tab.setAttribute('aria-controls', judging ? 'judge' : problems[i].name);
    tab.tabIndex = i === index ? 0 : -1;
    if (i !== index || judging) benches[i].close();
  });
  modes.forEach((mode, i) => mode.setAttribute('aria-pressed', `${judging === (i === 0)}`));
  if (judging) return judge.open(problems[index], number);
  judge.close();
  benches[index].open(link);
}

/** Opens what the address names: a case like #dungeon?input=…, or a problem to judge like #16434. */
function followLink() {
  const [name, query] = location.hash.slice(1).split('?');
  if (name.includes('token=')) return location.reload(); // The address that `trisolver open` printed was pasted into this tab.
  const numbered = problems.findIndex(({ variants }) => variants.includes(Number(name)));
  if (numbered >= 0) return select(numbered, true, undefined, Number(name));
  select(Math.max(benches.findIndex(bench => bench.name === name), 0), handedOver.has('token') && !name, new URLSearchParams(query));
}

const modes = [
  onClick(document, '#to-judge', () => select(selected, true)),
  onClick(document, '#to-playground', () => select(selected, false)),
];

function render() {
  translate();
  Object.assign(language, { textContent: t('otherLanguage'), lang: locale() === 'ko' ? 'en' : 'ko' });
  benches.forEach(bench => bench.render());
  judge.render();
}

const language = onClick(document, '#language', () => {
  switchLanguage();
  benches.forEach(bench => bench.askAgain());
  render();
});

tabs.forEach((tab, i) => {
  tab.addEventListener('click', () => select(i));
  tab.addEventListener('keydown', event => {
    const next = { ArrowRight: i + 1, ArrowLeft: i + tabs.length - 1, Home: 0, End: tabs.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    select(next % tabs.length);
    tabs[next % tabs.length].focus();
  });
});
listenForKeys(() => judging ? null : benches[selected].transport);
window.addEventListener('hashchange', followLink);
// The canvases must be drawn again for a new width or new colours.
window.addEventListener('resize', () => benches.forEach(bench => bench.render()));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', render);

const hadLink = location.hash !== '';
render();
followLink();
hasJudge().then(present => {
  judge.connect(present);
  if (present && !hadLink) select(selected, true);
});
