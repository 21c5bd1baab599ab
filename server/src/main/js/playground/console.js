// Printed output. Only its end is drawn, and only once a frame, so that a flood cannot freeze the page.

import { createAnsiSequenceParser } from "ansi-sequence-parser";
import { asTerminalShows, spanOf } from "./ansi.js";
import { downloadLink } from "./page.js";

const MAX_CHARS = 100_000;
const MAX_LINES = 2_000;
const MAX_SPANS = 3_000;
/** What is kept for the download. A tenant's own limit on output may be far higher. */
const MAX_KEPT_CHARS = 32 << 20;

export class Console {
  #view;
  #note;
  #pieces = [];
  #keptChars = 0;
  #isDrawn = true;

  constructor(view, note) {
    this.#view = view;
    this.#note = note;
  }

  clear() {
    this.#pieces = [];
    this.#keptChars = 0;
    this.draw();
  }

  add(stream, text) {
    const last = this.#pieces.at(-1);
    if (last?.stream === stream && last.text.length < MAX_CHARS) last.text += text;
    else this.#pieces.push({ stream, text });
    this.#keptChars += text.length;
    while (this.#keptChars - this.#pieces[0].text.length > MAX_KEPT_CHARS) {
      this.#keptChars -= this.#pieces.shift().text.length;
    }
    if (this.#isDrawn) requestAnimationFrame(() => this.draw());
    this.#isDrawn = false;
  }

  draw() {
    this.#isDrawn = true;
    const view = this.#view;
    const isAtEnd = view.scrollHeight - view.scrollTop - view.clientHeight < 30;
    const tail = this.#tail();
    const parsers = { stdout: createAnsiSequenceParser(), stderr: createAnsiSequenceParser() };
    const tokens = tail.flatMap(({ stream, text }) =>
      parsers[stream].parse(asTerminalShows(text)).map((token) => ({ ...token, stream })),
    );
    view.replaceChildren(...tokens.slice(-MAX_SPANS).map(spanOf));
    if (isAtEnd) view.scrollTop = view.scrollHeight;

    const shownChars = tail.reduce((sum, { text }) => sum + text.length, 0);
    const isWhole = shownChars === this.#keptChars && tokens.length <= MAX_SPANS;
    const all = () => this.#pieces.map(({ text }) => text).join("");
    if (isWhole) this.#note.replaceChildren();
    else if (!this.#note.hasChildNodes()) {
      this.#note.append("Only the end is shown. ", downloadLink("Download it", "output.txt", all));
    }
  }

  #tail() {
    const tail = [];
    let chars = MAX_CHARS;
    let lines = MAX_LINES;
    for (let i = this.#pieces.length - 1; i >= 0 && chars > 0 && lines > 0; i--) {
      const kept = this.#pieces[i].text.slice(-chars).split("\n").slice(-lines);
      const text = kept.join("\n");
      tail.push({ stream: this.#pieces[i].stream, text });
      if (text.length < this.#pieces[i].text.length || tail.length === MAX_SPANS) break;
      chars -= text.length;
      lines -= kept.length - 1;
    }
    return tail.reverse();
  }
}
