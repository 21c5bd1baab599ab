import path from "@frida/path";

export const { win32 } = path;
export const modules = { "path/win32": win32 };
