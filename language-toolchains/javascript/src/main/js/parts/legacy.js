// Node's older helpers, as unenv has them.

import constants from "unenv/node/constants";
import punycode from "unenv/node/punycode";
import querystring from "unenv/node/querystring";

export const modules = { constants, punycode, querystring };
