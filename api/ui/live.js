// Follows the event stream. It is read with fetch, since EventSource cannot send a token.
import { ApiError, send } from "./api.js";

// The server says something every 15 s.
const SILENCE_MS = 40_000;
const LONGEST_PAUSE_SECONDS = 15;

/** @typedef {"connecting" | "live" | "polling" | "offline"} Connection */
/** @typedef {{onEvent: (event: FleetEvent) => void, onConnection: (connection: Connection) => void}} Listener */

/** @param {Listener} listener @param {AbortSignal} stop */
async function readStream({ onEvent, onConnection }, stop) {
  const silence = new AbortController();
  const watch = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = watch();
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
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    pause = Math.min(pause * 2, LONGEST_PAUSE_SECONDS);
  }
}
