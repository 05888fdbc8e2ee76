// Loads the game, and says what is wrong if it cannot run.

import init from "./drumhead.js";
import { useProgram } from "./jobs.js";
import { element, fail, listen, say } from "./page.js";
import { awaitGesture } from "./speaker.js";
import { openStorage } from "./storage.js";

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function fetchProgram() {
  const response = await fetch(new URL("drumhead.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (size > 0) element("progress", HTMLProgressElement).value = received / size;
      say(`Fetching the toy soldiers: ${(received / 1e6).toFixed(1)} MB`);
      next.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(program, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {string} words */
function giveUp(words) {
  say(words);
  element("progress", HTMLProgressElement).hidden = true;
}

async function start() {
  say("Fetching the toy soldiers");
  const [program] = await Promise.all([fetchProgram(), openStorage()]);
  say("Laying the table");
  useProgram(program);
  listen();
  awaitGesture();
  await init({ module_or_path: program }).catch((error) => fail(String(error)));
}

if (hasWebGl2()) {
  start().catch((error) => {
    giveUp(
      error instanceof WebAssembly.CompileError || !("DecompressionStream" in self)
        ? "This browser is too old for Drumhead. Try a newer one."
        : "Drumhead could not be fetched. Check the connection, and reload the page.",
    );
    element("cause", HTMLElement).textContent = String(error);
  });
} else {
  giveUp(
    "Drumhead needs WebGL2, which this browser lacks or has turned off.\n" +
      "Turn on hardware acceleration in its settings, or try another browser.",
  );
}
