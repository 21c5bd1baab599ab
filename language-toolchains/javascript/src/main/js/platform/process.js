import { exit, files, heapBytes, needsContainer, processInfo, watchEnvironment } from "../host.js";
import { mainFile } from "../main-file.js";
import { invalidType } from "./arguments.js";
import { EventEmitter } from "./events.js";
import { systemCall } from "./fs/errors.js";
import { nextTick } from "./next-tick.js";
import { defineLazy } from "./properties.js";
import { InputStream, stderr, stdin, stdout } from "./stdio.js";

/** The release of Node whose behaviour the platform follows. */
const NODE_VERSION = "24.0.0";
const USER_ID = 1000;
const NANOSECONDS_PER_SECOND = 1e9;

const nanoseconds = () => Math.round(performance.now() * 1e6);

function hrtime([seconds, nanos] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * NANOSECONDS_PER_SECOND - nanos;
  return [Math.floor(elapsed / NANOSECONDS_PER_SECOND), elapsed % NANOSECONDS_PER_SECOND];
}
hrtime.bigint = () => BigInt(nanoseconds());

function memoryUsage() {
  const used = heapBytes();
  return { rss: used, heapTotal: used, heapUsed: used, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => heapBytes();

let isExiting = false;

function exitProcess(code = process.exitCode) {
  if (!Number.isInteger(Number(code ?? 0))) throw invalidType("code", "an integer", code);
  process.exitCode = Number(code ?? 0);
  // A listener may call `exit` again, or change the code.
  if (!isExiting) {
    isExiting = true;
    try {
      process.emit("exit", process.exitCode);
    } finally {
      isExiting = false;
    }
  }
  exit(Number(process.exitCode ?? 0));
}

function emitWarning(warning, type) {
  const name = typeof type === "string" ? type : (type?.type ?? "Warning");
  stderr.write(warning instanceof Error ? `${warning}\n` : `${name}: ${warning}\n`);
}

function chdir(directory) {
  if (typeof directory !== "string") throw invalidType("directory", "a string", directory);
  systemCall("chdir", () => files.chdir(directory), process.cwd(), directory);
}

export const process = Object.assign(new EventEmitter(), {
  arch: "wasm32",
  argv0: "node",
  chdir,
  cwd: () => systemCall("uv_cwd", () => files.realpath(".")),
  emitWarning,
  execArgv: [],
  execPath: "node",
  exit: exitProcess,
  exitCode: undefined,
  hrtime,
  kill: () => needsContainer("process.kill"),
  nextTick,
  pid: 1,
  platform: "linux",
  stderr,
  stdin,
  stdout,
  uptime: () => performance.now() / 1000,
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION },
  [Symbol.toStringTag]: "process",
  cpuUsage: ({ user = 0 } = {}) => ({ user: Math.round(nanoseconds() / 1000) - user, system: 0 }),
  features: {},
  getegid: () => USER_ID,
  geteuid: () => USER_ID,
  getgid: () => USER_ID,
  getuid: () => USER_ID,
  memoryUsage,
  release: { name: "node" },
  resourceUsage: () => ({
    userCPUTime: process.cpuUsage().user,
    systemCPUTime: 0,
    maxRSS: heapBytes() >> 10,
  }),
  title: "node",
  umask: () => 0o22,
});

let argv;
let env;
let givenEnv;

const readArgv = () => ["node", mainFile.path, ...JSON.parse(processInfo()).args];
const readEnv = () => JSON.parse(processInfo()).env;

defineLazy(process, "argv", () => {
  argv = readArgv();
  return argv;
});
defineLazy(process, "env", () => {
  givenEnv = readEnv();
  env = { ...givenEnv };
  watchEnvironment(env);
  return new Proxy(env, { set: (_, name, value) => Reflect.set(env, name, String(value)) });
});

/** Makes `process` this call's. Preloaded modules may hold its objects, so they change in place. */
export function renewProcess() {
  process.exitCode = undefined;
  InputStream.rewind(stdin);
  argv?.splice(0, argv.length, ...readArgv());
  if (!env) return;
  for (const name in givenEnv) if (env[name] === givenEnv[name]) delete env[name];
  givenEnv = readEnv();
  Object.assign(env, givenEnv);
}
