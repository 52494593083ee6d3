// Follows the event stream. It is read with fetch, since EventSource cannot send a token.
import { ApiError, send } from "./api.js";

// The server says something on the stream every 15 s. A proxy may drop the stream and tell neither end.
const SILENCE_MS = 40_000;
// So the server itself is asked more often, and one that has frozen is noticed within the sum of these two.
const CHECK_EVERY_MS = 2000;
const CHECK_TIMEOUT_MS = 5000;
const LONGEST_PAUSE_SECONDS = 15;

/** @typedef {"connecting" | "live" | "polling" | "offline"} Connection */
/** @typedef {{onEvent: (event: FleetEvent) => void, onConnection: (connection: Connection) => void}} Listener */

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {AbortController} stream is aborted when the server stops answering */
async function checkServerDuring(stream) {
  for (await sleep(CHECK_EVERY_MS); !stream.signal.aborted; await sleep(CHECK_EVERY_MS))
    await fetch("../healthz", { cache: "no-store", signal: AbortSignal.timeout(CHECK_TIMEOUT_MS) }).catch(
      () => stream.abort(),
    );
}

/** @param {Listener} listener @param {AbortSignal} stop */
async function readStream({ onEvent, onConnection }, stop) {
  const silence = new AbortController();
  const watch = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = watch();
  checkServerDuring(silence);
  try {
    const signal = AbortSignal.any([stop, silence.signal]);
    const response = await send("v1/events", { headers: { Accept: "text/event-stream" }, signal });
    const reader = /** @type {ReadableStream} */ (response.body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    onConnection("live");
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice("data:".length)));
    }
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/**
 * Each connection starts from now, and the listener reads afresh on `live`, so trimmed events cannot matter.
 * @param {Listener} listener @param {AbortSignal} stop
 */
export async function follow(listener, stop) {
  let pause = 1;
  while (!stop.aborted) {
    const began = Date.now();
    const error = await readStream(listener, stop).catch((/** @type {unknown} */ thrown) => thrown);
    if (stop.aborted) return;
    const refusal = error instanceof ApiError && error.status !== 0 ? error : undefined;
    listener.onConnection(refusal ? "polling" : error ? "offline" : "connecting");
    if (refusal?.status === 403) return;
    if (Date.now() - began > LONGEST_PAUSE_SECONDS * 1000) pause = 1;
    const seconds = Math.max(pause, refusal?.retrySeconds ?? 0) + Math.random();
    await sleep(seconds * 1000);
    pause = Math.min(pause * 2, LONGEST_PAUSE_SECONDS);
  }
}
