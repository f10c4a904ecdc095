// The judging of one problem's program, or its runs. It goes on whichever tab is open.

import { Failure, stream } from '../page/api.js';
import { find } from '../page/dom.js';
import { locale, t } from '../page/language.js';

/** @typedef {import('./report.js').Report} Report */
/**
 * @typedef {object} Request
 * @property {string} problemId
 * @property {string} language
 * @property {string} source
 * @property {{language: string, source: string}} [reference]
 * @property {string} [firstInput]
 * @property {boolean} [thorough]
 * @property {string} [input]
 */
/** @typedef {{runs: number, total: number, boundSearchRuns?: number, verdict: string, report?: Report}} Progress */
/** @typedef {{queued?: {position: number}, progress?: Progress, report?: Report}} Update */
/** @typedef {{report: Report, request: Request, isFinal: boolean}} Result */

/** @type {Record<string, string>} */
const TROUBLES = { OFFLINE: 'judgeOffline', UNAVAILABLE: 'judgeDown', UNAUTHENTICATED: 'tokenNeeded' };

export class Job {
  /**
   * @param {'judge' | 'judge/run'} route
   * @param {() => void} changed
   */
  constructor(route, changed) {
    this.route = route;
    this.changed = changed;
    this.controller = new AbortController();
    this.isBusy = false;
    this.locale = locale();
    /** @type {Request | null} The latest. */
    this.request = null;
    /** @type {Update} */
    this.update = {};
    /** @type {Result | null} It stands until a newer one comes. */
    this.result = null;
    /** @type {Failure | null} */
    this.failure = null;
    /** @type {Result | null} A run that failed, and so shows that a pass means little. */
    this.failedRun = null;
  }

  /**
   * Drops whatever was under way.
   * @template {Request} T
   * @param {T} request
   */
  async start(request, showsEarlyReports = true) {
    this.controller.abort();
    const { signal } = this.controller = new AbortController();
    Object.assign(this, { request, locale: locale(), isBusy: true, update: {}, failure: null });
    this.changed();
    try {
      await stream(this.route, { ...request, locale: locale() }, signal, (/** @type {Update} */ update) => {
        const report = update.report ?? (showsEarlyReports ? update.progress?.report : null);
        if (report) this.result = { report, request, isFinal: Boolean(update.report) };
        if (!update.report) this.update = update;
        this.changed();
      });
    } catch (error) {
      if (signal.aborted) return;
      this.failure = error instanceof Failure ? error : new Failure({});
    }
    this.isBusy = false;
    this.changed();
  }

  cancel() {
    if (!this.isBusy) return;
    this.controller.abort();
    this.isBusy = false;
    this.changed();
  }

  /** Forgets all that was found, which is no longer true. */
  clear() {
    this.cancel();
    this.controller = new AbortController();
    this.request = this.result = this.failure = null;
  }

  /** Says whether the result is that of an earlier request. */
  isOld() {
    return this.result !== null && this.result.request !== this.request;
  }

  /** The judge writes a report's sentences and keeps nothing, so another language takes the same work again. */
  translate() {
    if (!this.request || this.locale === locale()) return;
    const latest = this.isOld() ? null : this.result;
    const isWorded = latest?.isFinal && hasSentences(latest.report);
    if (!this.isBusy && !isWorded) return;
    const sameCases = latest && this.route === 'judge' ? { seed: latest.report.seed } : {};
    this.start({ ...this.request, ...sameCases }, !isWorded);
  }

  /** Says why there is no result, or is empty. */
  trouble() {
    if (!this.failure) return '';
    const { reason, localized, description } = this.failure;
    return TROUBLES[reason] ? t(TROUBLES[reason]) : localized || description;
  }

  /** @param {HTMLElement} form with a status, a progress bar and a button that cancels */
  showProgress(form) {
    const bar = find(form, 'progress', HTMLProgressElement);
    const { progress } = this.update;
    if (progress?.total && progress.verdict === 'VERDICT_UNSPECIFIED') bar.value = progress.runs / progress.total;
    else bar.removeAttribute('value');
    find(form, '.stop', HTMLElement).hidden = bar.hidden = !this.isBusy;
    const status = find(form, '.status', HTMLElement);
    if (status.textContent !== this.status()) status.textContent = this.status(); // Otherwise it is read out again.
  }

  status() {
    const { queued, progress } = this.update;
    if (!this.isBusy) return this.controller.signal.aborted ? t('cancelled') : '';
    if (queued) return t('queued', queued.position);
    if (this.route === 'judge/run') return t('runningOne');
    const verdict = (this.isOld() ? null : this.result)?.report.verdict ?? progress?.verdict ?? 'VERDICT_UNSPECIFIED';
    if (verdict === 'VERDICT_ACCEPTED') return t('sanitizing');
    if (verdict !== 'VERDICT_UNSPECIFIED') return t('searching', t(verdict));
    if (progress?.boundSearchRuns) return t('seekingBounds');
    return progress?.total ? t('running', progress.runs, progress.total) : t('building');
  }
}

/** @param {Report} report */
function hasSentences({ causes, ending, expectedFrom }) {
  return [causes, ending, expectedFrom].some(({ length }) => length > 0);
}

/**
 * Says whether two requests have the same program, held to the same answers.
 * @param {Omit<Request, 'problemId'> | null | undefined} one
 * @param {Omit<Request, 'problemId'>} other
 */
export function isSameProgram(one, other) {
  /** @param {typeof other} request */
  const parts = ({ source, language, reference }) => JSON.stringify([source, language, reference]);
  return one ? parts(one) === parts(other) : false;
}
