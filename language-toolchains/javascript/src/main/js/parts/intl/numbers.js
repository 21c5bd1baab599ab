import { askIcu } from "../../services.js";
import { readDigits, skeletonOfDigits, textOfNumber } from "./digits.js";
import { choice, lookUp, partsOf, resolveLocale, withoutUndefined } from "./options.js";

export const UNITS =
  `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare
  hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian
  milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit
  terabyte week yard year`.split(/\s+/);

// Each option's values, with their stems in ICU's skeletons.
const CURRENCY_DISPLAYS = {
  symbol: "short",
  narrowSymbol: "narrow",
  code: "iso-code",
  name: "full-name",
};
const UNIT_DISPLAYS = { short: "short", narrow: "narrow", long: "full-name" };
const GROUPINGS = { auto: "auto", always: "on-aligned", min2: "min2", false: "off" };
const SIGNS = {
  auto: "auto",
  always: "always",
  never: "never",
  exceptZero: "except-zero",
  negative: "negative",
};

/** The type of part for each of ICU's fields, the innermost first. */
const FIELDS = {
  "grouping separator": "group",
  integer: "integer",
  "decimal separator": "decimal",
  fraction: "fraction",
  "exponent symbol": "exponentSeparator",
  "exponent sign": "exponentMinusSign",
  exponent: "exponentInteger",
  currency: "currency",
  percent: "percentSign",
  "measure unit": "unit",
  compact: "compact",
  "approximately sign": "approximatelySign",
};

export function typeOfNumberPart(fields, text) {
  if (fields.includes("sign")) return text.includes("+") ? "plusSign" : "minusSign";
  const type = FIELDS[Object.keys(FIELDS).find((field) => fields.includes(field))];
  return type === "integer" && !/\p{Nd}/u.test(text) ? (text === "∞" ? "infinity" : "nan") : type;
}

function readStyle(options) {
  const style = choice(options, "style", ["decimal", "percent", "currency", "unit"], "decimal");
  const { currency, unit } = options ?? {};
  if (currency !== undefined && !/^[a-z]{3}$/i.test(currency))
    throw new RangeError(`Invalid currency code : ${currency}`);
  if (
    unit !== undefined &&
    !`${unit}`.split("-per-").every((part, index) => index < 2 && UNITS.includes(part))
  )
    throw new RangeError(`Invalid unit argument for Intl.NumberFormat() '${unit}'`);
  if (style === "currency") {
    if (currency === undefined)
      throw new TypeError("Currency code is required with currency style.");
    return {
      style,
      currency: `${currency}`.toUpperCase(),
      currencyDisplay: choice(options, "currencyDisplay", Object.keys(CURRENCY_DISPLAYS), "symbol"),
      currencySign: choice(options, "currencySign", ["standard", "accounting"], "standard"),
    };
  }
  if (style !== "unit") return { style };
  if (unit === undefined) throw new TypeError("Unit is required with unit style.");
  return {
    style,
    unit: `${unit}`,
    unitDisplay: choice(options, "unitDisplay", Object.keys(UNIT_DISPLAYS), "short"),
  };
}

function readGrouping(options, isCompact) {
  const { useGrouping = isCompact ? "min2" : "auto" } = options ?? {};
  return useGrouping === true
    ? "always"
    : Boolean(useGrouping) && choice({ useGrouping }, "useGrouping", Object.keys(GROUPINGS));
}

function skeletonOf(resolved) {
  const {
    style,
    currency,
    currencyDisplay,
    currencySign,
    unit,
    unitDisplay,
    notation,
    compactDisplay,
    signDisplay,
  } = resolved;
  const isAccounting = currencySign === "accounting" && signDisplay !== "never";
  const stems = [
    style === "percent" && "percent scale/100",
    currency && `currency/${currency} unit-width-${CURRENCY_DISPLAYS[currencyDisplay]}`,
    unit && `unit/${unit} unit-width-${UNIT_DISPLAYS[unitDisplay]}`,
    notation !== "standard" && (compactDisplay ? `compact-${compactDisplay}` : notation),
    `group-${GROUPINGS[resolved.useGrouping]}`,
    `sign-${isAccounting ? "accounting-" : ""}${SIGNS[signDisplay]}`.replace(
      "accounting-auto",
      "accounting",
    ),
    skeletonOfDigits(resolved),
  ];
  return stems.filter(Boolean).join(" ");
}

export class NumberFormat {
  #resolved;
  #settings;
  #format;

  constructor(locales, options) {
    const { locale, tag } = resolveLocale(locales, { nu: options?.numberingSystem });
    const style = readStyle(options);
    const notation = choice(
      options,
      "notation",
      ["standard", "scientific", "engineering", "compact"],
      "standard",
    );
    const isCompact = notation === "compact";
    const least = style.currency ? lookUp("currencyDigits", style.currency) : 0;
    const most = style.currency ? least : style.style === "percent" ? 0 : 3;
    this.#resolved = withoutUndefined({
      locale,
      ...style,
      ...readDigits(options, least, most, isCompact),
      useGrouping: readGrouping(options, isCompact),
      notation,
      compactDisplay: isCompact
        ? choice(options, "compactDisplay", ["short", "long"], "short")
        : undefined,
      signDisplay: choice(options, "signDisplay", Object.keys(SIGNS), "auto"),
    });
    this.#settings = [tag, skeletonOf(this.#resolved)];
  }

  get format() {
    this.#format ??= (value) => askIcu("number", ...this.#settings, textOfNumber(value));
    return this.#format;
  }

  formatToParts(value) {
    return partsOf(
      askIcu("number", ...this.#settings, textOfNumber(value), true),
      typeOfNumberPart,
    );
  }

  formatRange(start, end) {
    return askIcu("numberRange", ...this.#settings, textOfNumber(start), textOfNumber(end));
  }

  formatRangeToParts(start, end) {
    return partsOf(
      askIcu("numberRange", ...this.#settings, textOfNumber(start), textOfNumber(end), true),
      typeOfNumberPart,
      true,
    );
  }

  resolvedOptions() {
    const { numberingSystem } = lookUp("localeFacts", this.#settings[0]);
    return { locale: undefined, numberingSystem, ...this.#resolved };
  }
}

export class PluralRules {
  #locale;
  #type;
  #digits;

  constructor(locales, options) {
    this.#locale = resolveLocale(locales).locale;
    this.#type = choice(options, "type", ["cardinal", "ordinal"], "cardinal");
    this.#digits = readDigits(options, 0, 3, false);
  }

  select(value) {
    return this.#ask("plural", value);
  }

  selectRange(start, end) {
    return this.#ask("pluralOfRange", start, end);
  }

  resolvedOptions() {
    const pluralCategories = askIcu(
      "pluralCategories",
      this.#locale,
      this.#type === "ordinal",
    ).sort();
    return { locale: this.#locale, type: this.#type, ...this.#digits, pluralCategories };
  }

  #ask(service, ...numbers) {
    return askIcu(
      service,
      this.#locale,
      skeletonOfDigits(this.#digits),
      ...numbers.map((number) => textOfNumber(Number(number))),
      this.#type === "ordinal",
    );
  }
}
