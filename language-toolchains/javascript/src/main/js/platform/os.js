import { absentFunctions } from "./absent.js";
import { process } from "./process.js";

export const osModule = {
  EOL: "\n",
  arch: () => process.arch,
  availableParallelism: () => 1,
  devNull: "/dev/null",
  endianness: () => "LE",
  homedir: () => process.env.HOME ?? "/work",
  hostname: () => "localhost",
  platform: () => process.platform,
  tmpdir: () => "/tmp",
  type: () => "Linux",
  ...absentFunctions(
    "os",
    [
      "cpus",
      "freemem",
      "loadavg",
      "machine",
      "networkInterfaces",
      "release",
      "totalmem",
      "uptime",
      "userInfo",
      "version",
    ],
    "A program cannot see the machine that it runs on.",
  ),
};
