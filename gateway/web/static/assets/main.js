import { hasJudge } from './page/api.js';
import { bomberman } from './problems/bomberman.js';
import { chessboard } from './problems/chessboard.js';
import { find, onClick } from './page/dom.js';
import { dungeon } from './problems/dungeon.js';
import { createJudge } from './judge/judge.js';
import { offerSearch } from './judge/search.js';
import { folderSubject, linkTo } from './judge/subject.js';
import { listenForKeys } from './playground/keys.js';
import { locale, switchLanguage, t, translate } from './page/language.js';
import { handedOver } from './page/storage.js';
import { createWorkbench } from './playground/workbench.js';

const problems = [bomberman, chessboard, dungeon], benches = problems.map(createWorkbench);
/** The last tab is that of the folder which was opened last. It is hidden until there is one. */
const FOLDER = problems.length;
const tabNames = [...problems.map(({ name }) => name), 'folder'];
const tabs = tabNames.map(name => find(document, `#tab-${name}`, HTMLButtonElement));
let folderId = '';
const judge = createJudge((problem, input) => {
  // A new entry in the history lets Back return to the result.
  location.hash = `${problem.name}?${new URLSearchParams({ input, method: problem.methods[0] })}`;
}, title => { tabs[FOLDER].textContent = title; });
/** A built-in problem's tab has two modes: judging a program, and the playground. A folder's has only the first. */
let selected = 0, judging = false;

/**
 * @param {number} index
 * @param {boolean} toJudge
 * @param {URLSearchParams} link for the playground
 * @param {number} [number] of the problem, for judging
 */
function select(index, toJudge = judging, link = new URLSearchParams(), number = undefined) {
  [selected, judging] = [index, toJudge || index === FOLDER];
  tabs.forEach((tab, i) => {
    tab.setAttribute('aria-selected', `${i === index}`);
    tab.setAttribute('aria-controls', judging || i === FOLDER ? 'judge' : tabNames[i]);
    tab.tabIndex = i === index ? 0 : -1;
    if (i !== index || judging) benches[i]?.close();
  });
  modes.forEach((mode, i) => mode.setAttribute('aria-pressed', `${judging === (i === 0)}`));
  find(document, '.modes', HTMLElement).hidden = index === FOLDER;
  if (index === FOLDER) return judge.open(folderSubject(folderId));
  if (judging) return judge.openBuiltIn(problems[index], number);
  judge.close();
  benches[index].open(link);
}

/** Opens what the address names: a case like #dungeon?input=…, or a problem to judge like #16434 or #problem?id=…. */
function followLink() {
  const [name, query] = location.hash.slice(1).split('?');
  if (name.includes('token=')) return location.reload(); // The address that `trisolver open` printed was pasted into this tab.
  const link = new URLSearchParams(query);
  const id = name === 'problem' ? link.get('id') : name;
  const numbered = problems.findIndex(({ variants }) => variants.some(variant => `${variant}` === id));
  if (numbered >= 0) return select(numbered, true, undefined, Number(id));
  if (name === 'problem' && id) {
    if (id !== folderId) Object.assign(tabs[FOLDER], { textContent: id, title: id, hidden: false });
    folderId = id;
    return select(FOLDER);
  }
  select(Math.max(benches.findIndex(bench => bench.name === name), 0), handedOver.has('token') && !name, link);
}

/** @param {string} id of a problem that the search found */
function openFound(id) {
  // Unlike a new hash, this lets the problem be shown at once, and so take the focus.
  history.pushState(null, '', linkTo(id));
  followLink();
  find(document, '.problem', HTMLElement).focus();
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
    const count = tabs.filter(({ hidden }) => !hidden).length;
    const next = { ArrowRight: i + 1, ArrowLeft: i + count - 1, Home: 0, End: count - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    select(next % count);
    tabs[next % count].focus();
  });
});
listenForKeys(() => judging ? judge.transport() : benches[selected].transport);
window.addEventListener('hashchange', followLink);
// The canvases must be drawn again for a new width or new colours.
window.addEventListener('resize', () => benches.forEach(bench => bench.render()));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', render);

const hadLink = location.hash !== '';
render();
followLink();
hasJudge().then(present => {
  judge.connect(present);
  if (present) offerSearch(problems.flatMap(({ variants }) => variants.map(String)), openFound);
  if (present && !hadLink) select(selected, true);
});
