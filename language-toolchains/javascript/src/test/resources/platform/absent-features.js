// Node has all of these. Here each says what is missing instead of giving a wrong answer.
const ATTEMPTS = [
  () => (1234.5).toLocaleString("de-DE"),
  () => new Date(0).toLocaleDateString("en-GB"),
  () => "ä".localeCompare("z", "sv"),
  () => "i".toLocaleUpperCase("tr"),
  () => (5).toLocaleString("en-US", { style: "unit", unit: "meter" }),
  () => new Date(0).toLocaleString("en-US", { timeZone: "Asia/Tokyo", timeZoneName: "long" }),
  () => new Intl.RelativeTimeFormat("en"),
  () => new TextDecoder("shift_jis"),
  () => require("node:crypto").createHash("sha3-256"),
  () => require("node:crypto").createCipheriv(),
  () => require("node:url").parse("/a"),
  () => process.memoryUsage(),
];
for (const attempt of ATTEMPTS) {
  try {
    console.log("answered", attempt());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}
