// The machine as a program sees it, which tells nothing of the real one.

import { heapBytes, memoryCap } from "../host.js";
import { defineFromPart } from "../lazy.js";
import { process } from "./process.js";

const USER = { uid: 1000, gid: 1000, username: "user", homedir: "/work", shell: "/bin/sh" };

export const osModule = {
  EOL: "\n",
  arch: () => process.arch,
  availableParallelism: () => 1,
  cpus: () => [
    { model: "WebAssembly", speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } },
  ],
  devNull: "/dev/null",
  endianness: () => "LE",
  freemem: () => Math.max(0, memoryCap() - heapBytes()),
  homedir: () => process.env.HOME ?? USER.homedir,
  hostname: () => "localhost",
  loadavg: () => [0, 0, 0],
  machine: () => process.arch,
  networkInterfaces: () => ({}),
  platform: () => process.platform,
  release: () => "0.0.0",
  tmpdir: () => "/tmp",
  totalmem: () => memoryCap(),
  type: () => "Linux",
  uptime: () => process.uptime(),
  userInfo: () => ({ ...USER }),
  version: () => "Cloche",
};
defineFromPart(osModule, "os-constants", "constants");
