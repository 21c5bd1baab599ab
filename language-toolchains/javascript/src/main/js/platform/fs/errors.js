// Failed system calls, in the form that programs written for Node test for.

/** Linux's number and the usual description of each code. */
const ERRORS = {
  EACCES: [13, "permission denied"],
  EBADF: [9, "bad file descriptor"],
  EBUSY: [16, "resource busy or locked"],
  EEXIST: [17, "file already exists"],
  EILSEQ: [84, "illegal byte sequence"],
  EINVAL: [22, "invalid argument"],
  EIO: [5, "i/o error"],
  EISDIR: [21, "illegal operation on a directory"],
  ELOOP: [40, "too many symbolic links encountered"],
  EMFILE: [24, "too many open files"],
  ENAMETOOLONG: [36, "name too long"],
  ENOENT: [2, "no such file or directory"],
  ENOTDIR: [20, "not a directory"],
  ENOTEMPTY: [39, "directory not empty"],
  EPERM: [1, "operation not permitted"],
  ESPIPE: [29, "invalid seek"],
  EXDEV: [18, "cross-device link not permitted"],
};

export function systemError(code, syscall, path, dest) {
  const [number, description] = ERRORS[code] ?? [0, "unknown error"];
  const from = typeof path === "string" ? ` '${path}'` : "";
  const to = dest === undefined ? "" : ` -> '${dest}'`;
  const error = new Error(`${code}: ${description}, ${syscall}${from}${to}`);
  return Object.assign(error, { errno: -number, code, syscall }, from && { path }, to && { dest });
}

/** Runs `action`, and turns the code that the host throws into an error. */
export function systemCall(syscall, action, path, dest) {
  try {
    return action();
  } catch (thrown) {
    throw typeof thrown === "string" ? systemError(thrown, syscall, path, dest) : thrown;
  }
}
