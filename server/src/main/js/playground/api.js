// The server's routes, as the page uses them.

import { createParser } from "eventsource-parser";
import { part } from "./page.js";

/** The server sends a heartbeat every five seconds. */
const LONGEST_SILENCE_MS = 20_000;

/** The program is known not to have run. After any other error it may have. */
export class NotRun extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function ask(method, path, { body, accept = "application/json", signal } = {}) {
  const headers = { accept, "content-type": "application/json" };
  const key = part("key").value.trim();
  if (/[^ -~]/.test(key)) throw new NotRun("The API key has a character that no key has.");
  if (key) headers.authorization = `Bearer ${key}`;
  signal ??= AbortSignal.timeout(LONGEST_SILENCE_MS);
  const response = await fetch(path, { method, headers, body, signal });
  if (response.ok) return response;
  // A proxy's own error says nothing of what the server did.
  if (!response.headers.get("content-type")?.includes("problem+json")) {
    throw new Error(`A proxy answered ${response.status}.`);
  }
  const { detail } = await response.json();
  throw response.status === 500 ? new Error(detail) : new NotRun(detail, response.status);
}

export const get = async (path) => (await ask("GET", path)).json();

export async function openSession(fields) {
  const response = await ask("POST", "v1/sessions", { body: JSON.stringify(fields) });
  return (await response.json()).id;
}

export const closeSession = (id) => ask("DELETE", `v1/sessions/${id}`);

/** Returns the text of the result. Aborting disconnects, which has the server cancel the call. */
export async function run(path, body, onOutput, stopped) {
  const silence = new AbortController();
  let alarm;
  const expectNews = (patienceMs) => {
    clearTimeout(alarm);
    alarm = setTimeout(() => silence.abort(new Error("The server fell silent.")), patienceMs);
  };
  let result;
  const events = createParser({
    onEvent({ event, data }) {
      if (event === "result") result = data;
      if (event === "stdout" || event === "stderr") onOutput(event, JSON.parse(data).text);
    },
  });
  try {
    // The server takes a body as slowly as 16 KiB a second.
    expectNews(LONGEST_SILENCE_MS + body.length / 16);
    const signal = AbortSignal.any([stopped, silence.signal]);
    const response = await ask("POST", path, { body, accept: "text/event-stream", signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    while (result === undefined) {
      expectNews(LONGEST_SILENCE_MS);
      const { done, value } = await reader.read();
      if (done) throw new Error("The connection ended.");
      events.feed(value);
    }
    return result;
  } finally {
    clearTimeout(alarm);
  }
}
