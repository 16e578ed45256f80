// Runs in the page before the app does, and watches it from outside.
(() => {
  const frame = requestAnimationFrame.bind(window);
  const nextFrame = () => new Promise(frame);
  let [scriptMs, longestTaskMs, workerBytes, memory] = [0, 0, 0];

  /** Yew renders in microtasks, so they count too. */
  async function timed(work) {
    const startMs = performance.now();
    work();
    for (let turn = 0; turn < 50; turn++) await undefined;
    scriptMs += performance.now() - startMs;
  }
  for (const name of ["requestAnimationFrame", "setTimeout"]) {
    const original = window[name].bind(window);
    window[name] = (callback, ...rest) => original((...given) => timed(() => callback(...given)), ...rest);
  }
  window.ResizeObserver = class extends ResizeObserver {
    constructor(callback) {
      super(() => timed(callback));
    }
  };
  new PerformanceObserver((tasks) => {
    longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  addEventListener("TrunkApplicationStarted", ({ detail }) => (memory = detail.wasm.memory));
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      // Only the worker that makes the runs lives on, and it answers last.
      this.addEventListener("message", ({ data }) => (workerBytes = data.memoryBytes ?? workerBytes));
    }
  };

  let onPaint;
  const { setTransform } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.setTransform = function (...matrix) {
    if (!document.querySelector(".shell.waiting")) onPaint?.();
    setTransform.apply(this, matrix);
  };

  const slide = (slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
  };
  const wheel = (turn) => {
    const canvas = document.querySelector(".picture canvas");
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + Math.min(height, 400) * 0.6 };
    canvas.dispatchEvent(new WheelEvent("wheel", { bubbles: true, cancelable: true, ...at, ...turn }));
  };
  const playhead = () => document.querySelector(".transport input[type=range]");
  const MOVES = {
    scrubbing: (count) => slide(playhead(), Math.round(playhead().max * (0.2 + count / 200))),
    zooming: (count) => wheel({ ctrlKey: true, deltaY: count < 40 ? 60 : -40 }),
    panning: (count) => wheel({ deltaX: count % 40 < 20 ? 15 : -15 }),
    playing: (count) => (count === 0 || count === 99) && document.querySelector(".transport .play").click(),
  };

  globalThis.probe = {
    /** The script time of each of 100 frames. */
    async frames(move) {
      const costs = [];
      for (let count = 0; count < 100; count++) {
        scriptMs = 0;
        await timed(() => MOVES[move](count));
        await nextFrame();
        costs.push(scriptMs);
      }
      return costs;
    },

    /** The time from each move of the slider of the window's size until its run has been drawn. */
    async slides(count) {
      const slider = document.querySelector('input[type=range][aria-label="Size"]');
      const [first, waits] = [Number(slider.value), []];
      for (let move = 0; move < count; move++) {
        const startMs = performance.now();
        const painted = new Promise((resolve) => (onPaint = resolve));
        slide(slider, first + [1, 2, 1, 0, -1, 0][move % 6]);
        await painted;
        waits.push(performance.now() - startMs);
        await timed(() => slider.dispatchEvent(new Event("change", { bubbles: true })));
        await nextFrame();
        await nextFrame();
      }
      return waits;
    },

    /** With the playhead a tenth of the way in, the times from each move until the picture is new, and until all is. */
    async slowSlides(count) {
      const slider = document.querySelector('input[type=range][aria-label="Size"]');
      const [first, waits] = [Number(slider.value), []];
      slide(playhead(), Math.round(playhead().max / 10));
      for (let move = 0; move < count; move++) {
        const startMs = performance.now();
        const until = async (selector) => {
          do await nextFrame();
          while (!document.querySelector(selector));
          return performance.now() - startMs;
        };
        slide(slider, first + ((move + 1) % 2));
        waits.push([await until(".picture-ahead, .shell:not(.waiting)"), await until(".shell:not(.waiting)")]);
      }
      return waits;
    },

    /** From the next change of an input until the page has this text. */
    waitAfterChange: (text) =>
      new Promise((resolve) => {
        let startMs;
        addEventListener("change", () => (startMs = performance.now()), { capture: true, once: true });
        const look = () => document.body.textContent.includes(text) && resolve(performance.now() - startMs);
        new MutationObserver(look).observe(document.querySelector("#app"), { childList: true, characterData: true, subtree: true });
      }),

    memoryBytes: () => memory.buffer.byteLength + workerBytes,

    /** Since the last time of asking. The browser tells only of those over 50 ms. */
    longestTaskMs() {
      const longest = longestTaskMs;
      longestTaskMs = 0;
      return longest;
    },
  };
})();
