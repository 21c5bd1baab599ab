export { brotliDecode, brotliEncode } from "brotli-lib";
