const date = new Date("2024-07-05T00:04:09.012Z");
console.log(date.toLocaleString(), "|", date.toLocaleDateString(), "|", date.toLocaleTimeString());

const OPTIONS = [
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  { year: "2-digit", month: "2-digit", day: "2-digit" },
  { month: "long", year: "numeric" },
  { hour: "2-digit", minute: "2-digit", hour12: false },
  { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 },
  { dateStyle: "full", timeStyle: "full", timeZone: "America/Los_Angeles" },
  { dateStyle: "medium", timeStyle: "short" },
  { timeZone: "America/New_York", timeZoneName: "short" },
  { timeZone: "Asia/Kolkata", timeZoneName: "short" },
  { timeZone: "Europe/Berlin", timeZoneName: "longOffset" },
];
for (const options of OPTIONS) console.log(date.toLocaleString("en-US", options));

console.log(
  date.toLocaleString("default", { month: "long" }),
  new Date(Number.NaN).toLocaleString(),
);
console.log(new Intl.DateTimeFormat("en-US", { timeZone: "America/Chicago" }).formatToParts(date));
console.log(Intl.DateTimeFormat().resolvedOptions().timeZone);
try {
  date.toLocaleString("en-US", { timeZone: "Mars/Olympus" });
} catch (error) {
  console.log(error.name, error.message);
}
