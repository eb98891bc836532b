// Starts the player, gives it 30 ticks a second, and shows its screen.
/* global Controls, Saves, Speaker, element, fromBase64 */

const TICK_MS = 1000 / 30;
/** After a longer stall than this, the rest is skipped and not raced through. */
const LONGEST_FRAME_MS = 250;
const NO_STORAGE = 'This browser will not store anything for this page, so scores and games last until it is closed.';

/**
 * The exports of `main.rs`.
 * @typedef {object} Player
 * @property {WebAssembly.Memory} memory
 * @property {(packLength: number, width: number, height: number) => void} start_tinyfauna_2
 * @property {(buttons: number) => void} set_buttons
 * @property {(entropy: number, lastFrameMicros: number) => number} update
 * @property {() => void} draw
 * @property {() => void} pause
 * @property {() => number} is_playing
 * @property {() => number} seed
 * @property {() => number} tick
 * @property {() => number} hash
 * @property {() => number} score
 */

const canvas = /** @type {HTMLCanvasElement} */ (element('screen'));

/**
 * Shows a line above the game, until it is clicked.
 * @param {string} text
 */
function tell(text) {
  const notice = element('notice');
  if (notice.textContent === text) return;
  notice.textContent = text;
  notice.hidden = false;
  notice.onclick = () => { notice.hidden = true; };
}

/** @param {string} id */
async function unpack(id) {
  const packed = new Blob([fromBase64(element(id).textContent ?? '')]).stream();
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
}

/** @returns {Promise<Player>} */
async function startPlayer() {
  const [code, pack] = await Promise.all([unpack('player'), unpack('pack')]);
  const saves = new Saves(document.title, () => tell(NO_STORAGE));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  const image = context.createImageData(canvas.width, canvas.height);
    /** @type {<T>(use: (bytes: Uint8Array, ...id: number[]) => T) => (...numbers: number[]) => T} */
  const withBytes = (use) => (start, length, ...id) =>
    use(new Uint8Array(player.memory.buffer, start >>> 0, length), ...id);
  /** @type {(into: Uint8Array, bytes: Uint8Array) => number} */
  const hand = (into, bytes) => {
    into.set(bytes.subarray(0, into.length));
    return bytes.length;
  };
  const page = {
    read_pack: withBytes((into) => into.set(pack)),
    read_save: withBytes((into) => hand(into, saves.read())),
    write_save: withBytes((bytes) => saves.write(bytes)),
    list_games: withBytes((into) => hand(into, saves.list())),
    read_game: withBytes((into, ...id) => hand(into, saves.read(...id))),
    write_game: withBytes((bytes, ...id) => saves.write(bytes, ...id)),
show_pixels: withBytes((rgba) => {
      image.data.set(rgba);
      context.putImageData(image, 0, 0);
    }),
    show_crash: withBytes((text) => tell(`The game has crashed: ${new TextDecoder().decode(text)}`)),
  };
  const player = /** @type {Player} */ ((await WebAssembly.instantiate(code, { page })).instance.exports);
  player.start_tinyfauna_2(pack.length, canvas.width, canvas.height);
  return player;
}

/** Gives each of the game's pixels the same whole number of the monitor's. */
function fitScreen() {
  const { width, height } = element('stage').getBoundingClientRect();
  const most = Math.min(width / canvas.width, height / canvas.height) * devicePixelRatio;
  const scale = (Math.floor(most + 0.001) || most) / devicePixelRatio;
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
}

/** @param {Player} player */
function run(player) {
  const controls = new Controls((buttons) => player.set_buttons(buttons));
  const speaker = new Speaker();
  const [entropy] = crypto.getRandomValues(new Uint32Array(1));
  // Starting mid-tick keeps a 60 Hz monitor's frames away from the ticks' edges.
  let owed = TICK_MS / 4;
  let last = Infinity;
  let micros = 0;
  let density = 0;

  /** @param {number} now */
  function frame(now) {
    if (density !== devicePixelRatio) fitScreen();
    density = devicePixelRatio;
    document.body.classList.toggle('unfocused', !document.hasFocus());
    controls.readGamepads();
    if (!document.hidden) owed += Math.min(Math.max(now - last, 0), LONGEST_FRAME_MS);
    last = now;
    if (owed >= TICK_MS) {
      const started = performance.now();
      for (; owed >= TICK_MS; owed -= TICK_MS) speaker.play(player.update(entropy, micros));
      player.draw();
      micros = 1000 * (performance.now() - started);
    }
    requestAnimationFrame(frame);
  }

  function pause() {
    controls.releaseAll();
    speaker.play(0);
    player.pause();
    last = Infinity;
  }

  document.addEventListener('visibilitychange', () => document.hidden && pause());
  addEventListener('pagehide', pause);
  // A frame gets keys only once it has the focus.
  addEventListener('pointerdown', () => focus());
  new ResizeObserver(fitScreen).observe(element('stage'));
  player.draw();
  requestAnimationFrame(frame);
}

/** @param {Player} player */
function describe(player) {
  return {
    playing: Boolean(player.is_playing()),
    seed: player.seed() >>> 0,
    tick: player.tick() >>> 0,
    hash: (player.hash() >>> 0).toString(16).padStart(8, '0'),
    score: player.score() >>> 0,
  };
}

startPlayer().then(
  (player) => {
    run(player);
    Object.assign(globalThis, { tinyfauna: { status: () => describe(player) } });
  },
  (error) => tell(`The game cannot start. Its file is damaged, or this browser is too old. (${error})`),
);
