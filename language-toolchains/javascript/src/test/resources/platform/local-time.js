for (const zone of ["UTC", "America/New_York", "Australia/Lord_Howe"]) {
  process.env.TZ = zone;
  const summer = new Date("2027-07-01T12:00:00Z");
  console.log(
    `${summer}`,
    summer.getTimezoneOffset(),
    summer.toLocaleString("sv"),
    Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  // One reading is skipped in New York, and the other is repeated.
  console.log(new Date(2027, 2, 14, 2, 30), new Date("2027-11-07T01:30"), new Date("July 4, 2027"));
}
for (const text of [
  "2024-00-10",
  "2024-05-00",
  "2024/05/32",
  "00/00/2024",
  "2024-06-01t10:00:06z",
  "2024-13-01",
]) {
  console.log(text, Number.isNaN(Date.parse(text)));
}
