// Starts workers for src/ui/worker. They are classic workers made from a blob, the one kind that a page on disk may have.
(() => {
  /** Runs in the worker, after the bindings of its module. */
  function serve() {
    const PROGRESS_EVERY_MS = 50;
    let ready;
    let toldMs = 0;
    const progress = (share) => {
      if (performance.now() - toldMs < PROGRESS_EVERY_MS) return;
      toldMs = performance.now();
      postMessage({ share });
    };
    let spare = [];
    /** What is left of the buffer into which a file was read. */
    let room;
    /** Filling a used buffer again is several times quicker than filling a new one. */
    function copyOf(bytes) {
      if (room.length > bytes.length) {
        room.set(bytes);
        room = room.subarray(bytes.length);
        return new Uint8Array(room.buffer, room.byteOffset - bytes.length, bytes.length);
      }
      const place = spare.findIndex(({ byteLength }) => byteLength >= bytes.length && byteLength <= 2 * bytes.length);
      const buffer = place < 0 ? new ArrayBuffer(bytes.length + (bytes.length >> 5)) : spare.splice(place, 1)[0];
      const copy = new Uint8Array(buffer, 0, bytes.length);
      copy.set(bytes);
      return copy;
    }
    globalThis.tidemark = { copyOf };
    onmessage = async ({ data: { module, parts, blob, spent } }) => {
      try {
        spare = spent;
        const { memory } = await (ready ??= wasm_bindgen({ module_or_path: module }));
        room = new Uint8Array(blob ? await blob.arrayBuffer() : 0);
        const reply = wasm_bindgen.serve(parts, room, progress);
        postMessage({ parts: reply, memoryBytes: memory.buffer.byteLength }, [...new Set(reply.map((part) => part.buffer))]);
      } catch (error) {
        postMessage({ failure: String(error) });
      }
    };
  }

  const AFTER_RENDER_MS = 20;
  let program;
  async function loadProgram() {
    // Fetching and compiling would take the cores from the render that has asked for a worker.
    await new Promise((resolve) => setTimeout(resolve, AFTER_RENDER_MS));
    const [bindings, wasm] = await Promise.all([tidemark.siteFile("worker.js"), tidemark.siteFile("worker.wasm")]);
    const script = new Blob([await bindings.text(), `\n(${serve})();`], { type: "text/javascript" });
    return { address: URL.createObjectURL(script), module: await WebAssembly.compile(await wasm.arrayBuffer()) };
  }

  const loadedProgram = () =>
    (program ??= loadProgram()).catch((error) => {
      program = undefined;
      throw String(error);
    });

  /** One that has started, and has no owner. */
  let standby;

  /** Answers one request at a time. */
  class TidemarkWorker {
    #worker;
    #reject;
    #isStopped = false;
    #lastReply = [];

    /** The last reply must have been read, since its buffers go back. A started worker is asked before the page renders. */
    async ask(parts, blob, onProgress) {
      const { address, module } = this.#worker ? {} : await loadedProgram();
      if (this.#isStopped) throw "stopped";
      if (!this.#worker) [this.#worker, standby] = [standby ?? new Worker(address), undefined];
      const spent = [...new Set(this.#lastReply.map((part) => part.buffer))];
      this.#lastReply = [];
      return new Promise((resolve, reject) => {
        this.#reject = reject;
        this.#worker.onerror = (event) => {
          event.preventDefault();
          reject(event.message ?? "error");
        };
        this.#worker.onmessage = ({ data }) =>
          data.parts ? resolve((this.#lastReply = data.parts)) : data.failure ? reject(data.failure) : onProgress(data.share);
        this.#worker.postMessage({ module, parts, blob, spent }, [...parts.map((part) => part.buffer), ...spent]);
      });
    }

    /** In place of stopping, leaves its thread to the next that needs one. */
    standBy() {
      standby?.terminate();
      [standby, this.#worker] = [this.#worker, undefined];
    }

    stop() {
      this.#isStopped = true;
      if (this.#worker) this.#worker.onmessage = null;
      this.#worker?.terminate();
      this.#reject?.("stopped");
    }
  }

  Object.assign(tidemark, { Worker: TidemarkWorker, copyOf: (bytes) => bytes.slice() });
})();
