// Calls trisolver over REST with nothing but Node 18 or later.
//
//   node client/examples/node/main.mjs [GATEWAY_URL]

import process from 'node:process';

const gateway = process.argv[2] || 'http://127.0.0.1:8080';

/** An error of the API. Match on its reason, never on its message. */
class Refusal extends Error {
  /** @param {{message: string, details: {reason?: string, metadata?: Record<string, string>}[]}} status */
  constructor(status) {
    super(status.message);
    const info = status.details.find(detail => detail.reason);
    this.reason = info?.reason;
    this.metadata = info?.metadata;
  }
}

/**
 * @param {string} route
 * @param {object} request
 * @param {Record<string, string>} headers
 */
async function post(route, request, headers = {}) {
  const response = await fetch(`${gateway}/v1/${route}`, { method: 'POST', headers, body: JSON.stringify(request) });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * Yields the frames of a stream, which comes as Server-Sent Events.
 * @param {object} request
 * @param {string} lastSecond the one to resume after, or ''
 * @returns {AsyncGenerator<{second: string, grid: string[]}>}
 */
async function* readStream(request, lastSecond) {
  const response = await post('bomberman/watch', request, { Accept: 'text/event-stream', 'Last-Event-ID': lastSecond });
  if (response.status === 204) return; // Nothing is left.
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const events = (pending + piece.value).split('\n\n');
    pending = events.pop() || ''; // A piece may end in the middle of an event.
    for (const event of events) {
      if (event.startsWith(':')) continue; // A comment only keeps the connection alive.
      const data = JSON.parse(event.slice(event.indexOf('data: ') + 'data: '.length));
      if (event.startsWith('event: end')) return;
      if (event.startsWith('event: failure')) throw new Refusal(data);
      yield data;
    }
  }
  throw new Error('the stream broke off');
}

/**
 * Yields every frame once, and resumes the stream whenever it breaks.
 * @param {object} request
 */
async function* watch(request) {
  let lastSecond = '';
  for (let failures = 1; ; failures++) {
    try {
      for await (const frame of readStream(request, lastSecond)) {
        lastSecond = frame.second;
        failures = 1;
        yield frame;
      }
      return;
    } catch (error) {
      const lasting = error instanceof Refusal && error.reason !== 'UNAVAILABLE';
      if (lasting || failures > 30) throw error;
      await new Promise(resolve => setTimeout(resolve, 1000));
    }
  }
}

async function main() {
  for await (const frame of watch({ grid: ['O..', '...'], toSecond: 3, interval: '0.2s' })) {
    console.log(`second ${frame.second}:`, ...frame.grid);
  }

  const board = await (await post('chessboard/solve', { board: ['BWB', 'WBB', 'BWB'], size: 3 })).json();
  console.log(`repaints: ${board.repaints}`);

  const rooms = Array(123456).fill({ kind: 'ROOM_KIND_MONSTER', attack: 1e6, health: 1e6 });
  const dungeon = await (await post('dungeon/solve', { attack: 1, rooms })).json();
  // 64-bit numbers come as strings. BigInt keeps the last digit, which Number would lose.
  console.log(`least maximum HP: ${BigInt(dungeon.maxHp)}`);

  await post('dungeon/check', { input: '1 2\n1 x 6' }).catch(error => console.log(`${error.reason} at line ${error.metadata.line}`));
}

main().catch(error => {
  console.error(error.message);
  process.exitCode = 1;
});
