// Libraries name `console` and `process` as globals, which a program may replace or shadow. The
// bundler points those names here. They are filled in late because both are built on the libraries.

let lentConsole;
let lentProcess;

export function lendToLibraries(globals) {
  lentConsole = globals.console;
  lentProcess = globals.process;
}

export { lentConsole as console, lentProcess as process };
