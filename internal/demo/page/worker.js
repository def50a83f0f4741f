// Starts the engine in a Web Worker. Only the static site has the two files that it loads.

/** The worker's own names, and Go's. */
const scope = /** @type {{importScripts: (address: string) => void, Go: new () => GoRuntime}} */ (/** @type {unknown} */ (self));
/** @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} GoRuntime */

async function run() {
  scope.importScripts("wasm_exec.js");
  const go = new scope.Go();
  const { ok, status, body } = await fetch("engine.bin");
  if (!ok || !body) throw new Error(`engine.bin could not be fetched (${status})`);
  const program = new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
  await go.run(instance);
  throw new Error("it has stopped");
}

run().catch(reportError);
