export {
  domainToASCII,
  domainToUnicode,
  format,
  parse,
  resolve,
  resolveObject,
  urlToHttpOptions,
} from "unenv/node/url";
