// The files of the prelude that parts may import. bundle.js has their imports end here.

import * as asyncContext from "./async-context.js";
import * as bindings from "./bindings.js";
import * as host from "./host.js";
import * as lazy from "./lazy.js";
import * as hash from "./platform/hash.js";
import * as services from "./services.js";
import * as translation from "./translation.js";

export const shared = {
  "async-context.js": asyncContext,
  "bindings.js": bindings,
  "host.js": host,
  "lazy.js": lazy,
  "platform/hash.js": hash,
  "services.js": services,
  "translation.js": translation,
};
