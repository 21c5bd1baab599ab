const show = (...values) => console.log(JSON.stringify(values).replace(/\s/g, " "));
const moment = new Date(Date.UTC(2027, 6, 5, 15, 4, 5));

for (const locale of ["de-DE", "fr", "pt-BR", "ja-JP", "ar-EG", "zz"]) {
  show(
    (-1234567.891).toLocaleString(locale),
    (0.256).toLocaleString(locale, { style: "percent" }),
    (1500).toLocaleString(locale, { style: "currency", currency: "EUR" }),
    (2_500_000).toLocaleString(locale, { notation: "compact" }),
  );
  show(
    moment.toLocaleString(locale, { timeZone: "Asia/Tokyo" }),
    moment.toLocaleDateString(locale, { month: "long", day: "numeric", timeZone: "UTC" }),
  );
}
show(
  (5).toLocaleString("en", { style: "unit", unit: "kilometer-per-hour", unitDisplay: "long" }),
  (1.23).toLocaleString("en", {
    roundingIncrement: 5,
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  }),
);
show(
  new Intl.NumberFormat("de", { style: "currency", currency: "USD" }).formatToParts(-1234.5),
  new Intl.NumberFormat("en").formatRange(3, 5000),
);
for (const timeZoneName of ["short", "long", "shortOffset", "longGeneric"]) {
  show(
    ["Europe/Berlin", "america/new_york", "Asia/Tokyo"].map((timeZone) =>
      moment.toLocaleTimeString("en-GB", { timeZone, timeZoneName }),
    ),
  );
}
const british = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "Europe/London",
});
show(british.formatToParts(moment), british.resolvedOptions());
show(
  new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" }).formatRange(
    moment,
    moment.getTime() + 4e8,
  ),
);
show(
  new Date(Date.UTC(1500, 0, 1)).toLocaleDateString("en", { timeZone: "UTC" }),
  moment.toLocaleDateString("th-u-ca-buddhist", { timeZone: "UTC" }),
);
show(
  ["z", "ä", "a10", "A2"].sort(new Intl.Collator("sv", { numeric: true }).compare),
  "a".localeCompare("Á", "en", { sensitivity: "base" }),
  "i".toLocaleUpperCase("tr"),
);
show(
  new Intl.RelativeTimeFormat("de").format(-3, "weeks"),
  new Intl.RelativeTimeFormat("en").formatToParts(1500, "day"),
  [1, 2, 5].map((n) => new Intl.PluralRules("pl").select(n)),
);
show(
  new Intl.ListFormat("en").format(["a", "b", "c"]),
  new Intl.ListFormat("es", { type: "disjunction" }).formatToParts(["siete", "ocho"]),
);
show(
  ["region:DE", "language:en-GB", "currency:JPY", "region:QQ"].map((pair) =>
    new Intl.DisplayNames("en", { type: pair.split(":")[0] }).of(pair.split(":")[1]),
  ),
);
show(
  [...new Intl.Segmenter().segment("👨‍👩‍👧é")].length,
  Array.from(
    new Intl.Segmenter("en", { granularity: "word" }).segment("It's 3.5, ok"),
    ({ segment, isWordLike }) => isWordLike && segment,
  ),
);
show(
  Intl.getCanonicalLocales(["EN-us", "iw"]),
  `${new Intl.Locale("zh").maximize()}`,
  new Intl.Locale("de-AT", { numeric: true }).region,
  Intl.NumberFormat.supportedLocalesOf(["de-CH", "zz"]),
);
for (const attempt of [
  () => (1).toLocaleString("en_US"),
  () => moment.toLocaleString("en", { timeZone: "Mars/Base" }),
]) {
  try {
    attempt();
  } catch (error) {
    show(error.name, error.message);
  }
}
