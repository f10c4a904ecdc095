// The full-screen view. The style sheet makes the stage fill the window, so the
// view also works where the browser will not give up the whole screen.

export const isFullScreen = () => document.body.classList.contains('full');

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
  document.body.classList.toggle('full', wanted);
  if (wanted && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  if (!wanted && document.fullscreenElement) document.exitFullscreen().catch(() => {});
  // The pictures are drawn again on a resize, and their room has just changed.
  window.dispatchEvent(new Event('resize'));
}

// The browser keeps Escape to itself when it leaves the full screen.
document.addEventListener('fullscreenchange', () => {
  if (!document.fullscreenElement && isFullScreen()) setFullScreen(false);
});
