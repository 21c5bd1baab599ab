import { unavailable } from "../absent.js";

/** Currencies that en-US does not write as their code. */
const SYMBOLS = {
  AUD: "A$",
  BRL: "R$",
  CAD: "CA$",
  CNY: "CN¥",
  EUR: "€",
  GBP: "£",
  HKD: "HK$",
  ILS: "₪",
  INR: "₹",
  JPY: "¥",
  KRW: "₩",
  MXN: "MX$",
  NZD: "NZ$",
  PHP: "₱",
  TWD: "NT$",
  USD: "$",
  VND: "₫",
  XAF: "FCFA",
  XCD: "EC$",
  XCG: "Cg.",
  XOF: "F\u202fCFA",
  XPF: "CFPF",
};

const NO_DECIMALS =
  "AFN ALL BIF CLP COP DJF GNF HUF IDR IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PKR PYG RWF " +
  "SLL SOS SYP UGX VND VUV XAF XOF XPF YER";
const THREE_DECIMALS = "BHD JOD KWD LYD OMR TND";

export function currencyDecimals(code) {
  if (NO_DECIMALS.includes(code)) return 0;
  return THREE_DECIMALS.includes(code) ? 3 : 2;
}

export function currencySymbol(code, display) {
  if (display === "code") return code;
  const symbol = SYMBOLS[code] ?? code;
  if (display === "symbol" || code === "BRL") return symbol;
  if (/\p{Sc}$/u.test(symbol)) return symbol.at(-1);
  throw unavailable(`The narrow symbol of ${code}`, 'Use currencyDisplay: "symbol".', RangeError);
}
