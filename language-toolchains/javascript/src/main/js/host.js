// Every way out of the isolate. The image builder sets `hostFunctions` and removes it again once
// this file has run, so programs never see it.

const { write: writeToHost } = globalThis.hostFunctions;

/** Whether the program has written anything. */
export let hasPrinted = false;

/** Appends text or a Uint8Array to stdout (1) or stderr (2). */
export function write(descriptor, data) {
  hasPrinted = true;
  writeToHost(descriptor, data);
}

export function forgetPrinting() {
  hasPrinted = false;
}

export const {
  /** readStdin(): the next piece of standard input, as a Uint8Array that is empty at the end. */
  readStdin,
  /** processInfo(): the JSON text of `{ args: string[], env: Record<string, string> }`. */
  processInfo,
  /** exit(code): ends the call at once. */
  exit,
  /** needsContainer(what): ends the call at once, saying what asked for a real system. */
  needsContainer,
  /** adviceOnMissingModule(): what this sandbox has, and what can be done about the rest. */
  adviceOnMissingModule,
  /** randomBytes(count): a Uint8Array, reproducible only in a seeded job. */
  randomBytes,
  /** encodeUtf8(text): a Uint8Array. The text must have no lone surrogate. */
  encodeUtf8,
  /** decodeUtf8(uint8Array): text, with U+FFFD for malformed input. Keeps a byte-order mark. */
  decodeUtf8,
  /** digest(algorithm, uint8Array): a Uint8Array. "MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512". */
  digest,
  /** ask(requestJson, isForIntl): the reply of one of the host's Services. */
  ask,
  /** collate(locale, first, second): a number whose sign tells their order. Both are decomposed. */
  collate,
  /** loadPart(name): the function that bundle.js has made of a script in parts/. */
  loadPart,
  /** memoryCap(): the most memory that the call may use, in bytes. */
  memoryCap,
  /** heapBytes(): how much the interpreter has allocated. */
  heapBytes,
  /** watchEnvironment(env): has the local zone follow that object's TZ. */
  watchEnvironment,
  /** lastMatch(): the text of the program's last match, then each group's start and end. */
  lastMatch,
  /** forgetMatch(): lets go of that. */
  forgetMatch,
  /** copyIterator(it): a copy of a Map's or a Set's, and whether it gives entries. */
  copyIterator,
  /** wrapReactionsWith(wrap): has `then` and `await` pass each of their callbacks through it. */
  wrapReactionsWith,
  /** promiseState(promise): 0 while pending, 1 once fulfilled, 2 once rejected. */
  promiseState,
  /** promiseResult(promise): the value or reason of a settled promise. */
  promiseResult,
  /** randomFractions(count): a Uint8Array that holds that many doubles from 0 up to 1. */
  randomFractions,
  /** compile(source, fileName): a script. Throws a SyntaxError. */
  compile,
  /** compileAsync(source, fileName): the same, but it may use top-level await. */
  compileAsync,
  /** evaluate(script): its last expression, or a promise of `{ value }` if the script is async. */
  evaluate,
  /** compileModule(source, name): adds an ES module, and what it imports, to the interpreter's. */
  compileModule,
  /** evaluateModule(source, name): loads its imports and runs it. Returns a promise of its end. */
  evaluateModule,
  /** collectGarbage(): readies the heap for a snapshot. */
  collectGarbage,
  /**
   * The guest's system. Each function is like its POSIX namesake, and fails by throwing a string
   * such as "ENOENT". `file` is a path or a descriptor, and a position of -1 is the current one.
   *
   * open(path, flags), close(fd), read(fd, uint8Array, position), write(fd, uint8Array, position),
   * resize(fd, size), mkdir(path), rmdir(path), unlink(path), rename(from, to), link(from, to),
   * symlink(target, path), readlink(path), realpath(path), chmod(file, mode), chdir(path),
   * utimes(file, accessedMs, modifiedMs),
   * stat(file, follow): the bytes of six doubles: mode, inode, links, size and those two times,
   * entry(fd, from): a folder's next entry as "position/mode/name", or undefined.
   */
  files,
  /** runJobs(): runs promise jobs until none is left, or one throws. */
  runJobs,
  /** translate(requestJson): the reply of translator/main.js, which runs in another isolate. */
  translate,
  /** startHostCall(name, args, encode, prototype): a promise of the reply. `encode` takes odd data. */
  startHostCall,
  /** awaitsReplies(): whether any such promise is pending. */
  awaitsReplies,
  /** deliverReplyWith(revive, errorLike): settles one, and returns whether a reply had come. */
  deliverReplyWith,
  /** awaitReply(): blocks until there is one to deliver. */
  awaitReply,
  /** abandonHostCall(promise, reason): rejects one now. */
  abandonHostCall,
  /** forgetHostCalls(): drops them all, since ids start again with each call. */
  forgetHostCalls,
  /** nextRow(revive): a batch's next row, or undefined. What was reported is the last's. */
  nextRow,
  /** answerRow(value, encode): reports a row's value. */
  answerRow,
  /** finish(valueJson, exitCode): reports that the program has run to its end. */
  finish,
  /** fail(reportJson): reports the error that ended the program. */
  fail,
} = globalThis.hostFunctions;
