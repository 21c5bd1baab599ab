import os from "unenv/node/os";

export const { constants } = os;
