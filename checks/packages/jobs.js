// The main job of each npm package that programs most often import. `input` names one, and the origin
// of a server that echoes requests.

const assert = require("node:assert");
const fs = require("node:fs");

const same = assert.deepStrictEqual;
const ROWS = [
  { city: "Zürich", n: 1 },
  { city: "Oslo", n: 2 },
];

const JOBS = {
  ajv(Ajv) {
    const check = new Ajv().compile({
      type: "object",
      required: ["n"],
      properties: { n: { type: "integer" } },
    });
    same([check({ n: 1 }), check({ n: "1" }), check.errors[0].instancePath], [true, false, "/n"]);
  },
  async axios(axios) {
    const { data } = await axios.post(
      `${input.origin}/echo`,
      { a: 1 },
      { params: { q: "é" }, timeout: 20_000 },
    );
    same(data, { method: "POST", query: "q=é", body: '{"a":1}' });
    same((await axios.get(`${input.origin}/moved`)).data.method, "GET");
    await assert.rejects(axios.get(`${input.origin}/missing`), { status: 404 });
    await assert.rejects(axios.delete(`${input.origin}/echo`), /grant/);
  },
  bcryptjs(bcrypt) {
    const hash = bcrypt.hashSync("word", 4);
    same([bcrypt.compareSync("word", hash), bcrypt.compareSync("other", hash)], [true, false]);
  },
  cheerio({ load }) {
    const $ = load("<ul><li class=a>One<li><a href=/two>Two</a></ul>");
    same([$("li.a").text(), $("a").attr("href"), $("li").length], ["One", "/two", 2]);
  },
  "crypto-js"({ AES, enc, SHA256 }) {
    same(AES.decrypt(`${AES.encrypt("é", "key")}`, "key").toString(enc.Utf8), "é");
    same(`${SHA256("a")}`.slice(0, 8), "ca978112");
  },
  async "csv-parse"({ parse }) {
    fs.writeFileSync("/tmp/rows.csv", 'city,n\n"Zürich",1\nOslo,2\n');
    same(
      await fs
        .createReadStream("/tmp/rows.csv")
        .pipe(parse({ columns: true, cast: true }))
        .toArray(),
      ROWS,
    );
  },
  "date-fns"({ addDays, format, parseISO }) {
    same(format(addDays(parseISO("2028-02-28"), 1), "EEE d MMM"), "Tue 29 Feb");
  },
  dayjs(dayjs) {
    for (const plugin of ["utc", "timezone"]) dayjs.extend(require(`dayjs/plugin/${plugin}`));
    same(dayjs.utc("2027-07-01 12:00").tz("Asia/Tokyo").format("HH:mm Z"), "21:00 +09:00");
  },
  "decimal.js"(Decimal) {
    same(`${new Decimal("0.1").plus("0.2").pow(2)}`, "0.09");
  },
  async exceljs({ Workbook }) {
    const book = new Workbook();
    book.addWorksheet("Cities").addRows(ROWS.map(Object.values));
    await book.xlsx.writeFile("/tmp/cities.xlsx");
    same(
      (await new Workbook().xlsx.readFile("/tmp/cities.xlsx")).worksheets[0].getCell("A1").value,
      "Zürich",
    );
  },
  "fast-xml-parser"({ XMLBuilder, XMLParser }) {
    same(new XMLParser().parse(new XMLBuilder().build({ row: ROWS })), { row: ROWS });
  },
  handlebars(handlebars) {
    same(
      handlebars.compile("{{#each rows}}{{city}}{{../mark}}{{/each}}")({ rows: ROWS, mark: "<" }),
      "Zürich&lt;Oslo&lt;",
    );
  },
  joi(Joi) {
    const { error } = Joi.object({ mail: Joi.string().email() }).validate({ mail: "nobody" });
    same(error.message, '"mail" must be a valid email');
  },
  "js-yaml"(yaml) {
    same(yaml.load(yaml.dump(ROWS)), ROWS);
  },
  jsonwebtoken(jwt) {
    same(jwt.verify(jwt.sign({ sub: "a" }, "key", { expiresIn: "1h" }), "key").sub, "a");
    const { privateKey, publicKey } = require("node:crypto").generateKeyPairSync("ec", {
      namedCurve: "P-256",
    });
    same(
      jwt.verify(jwt.sign({ sub: "b" }, privateKey, { algorithm: "ES256" }), publicKey).sub,
      "b",
    );
  },
  async jszip(Zip) {
    const archive = await new Zip()
      .file("a/b.txt", "é")
      .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
    same(await (await Zip.loadAsync(archive)).file("a/b.txt").async("string"), "é");
  },
  lodash(_) {
    same(_(ROWS).sortBy("city").keyBy("n").mapValues("city").value(), { 1: "Zürich", 2: "Oslo" });
  },
  luxon({ DateTime }) {
    const meeting = DateTime.fromISO("2027-03-28T00:30", { zone: "Europe/Berlin" }).plus({
      hours: 2,
    });
    same(
      [meeting.toISO(), meeting.setLocale("fr").toFormat("cccc d LLLL")],
      ["2027-03-28T03:30:00.000+02:00", "dimanche 28 mars"],
    );
  },
  "markdown-it"(markdownIt) {
    same(markdownIt().render("# A\n\n*b*"), "<h1>A</h1>\n<p><em>b</em></p>\n");
  },
  marked({ marked }) {
    same(marked.parse("- **a**"), "<ul>\n<li><strong>a</strong></li>\n</ul>\n");
  },
  mathjs(math) {
    same([math.evaluate("det([1, 2; 3, 4])"), `${math.derivative("x^2", "x")}`], [-2, "2 * x"]);
  },
  moment(moment) {
    same(moment.utc("2027-01-31").add(1, "month").format("dddd, MMMM Do"), "Sunday, February 28th");
  },
  papaparse(Papa) {
    same(Papa.parse(Papa.unparse(ROWS), { header: true, dynamicTyping: true }).data, ROWS);
  },
  async "pdf-lib"({ PDFDocument }) {
    const document = await PDFDocument.create();
    document.addPage().drawText("Zürich");
    same((await PDFDocument.load(await document.save())).getPageCount(), 1);
  },
  ramda(R) {
    same(R.pipe(R.pluck("n"), R.sum)(ROWS), 3);
  },
  "simple-statistics"({ linearRegression, median }) {
    same(
      [
        median([1, 9, 3]),
        linearRegression([
          [0, 1],
          [2, 5],
        ]),
      ],
      [3, { m: 2, b: 1 }],
    );
  },
  uuid({ v4, v5, validate }) {
    same(
      [validate(v4()), v5("example.com", v5.DNS)],
      [true, "cfbff0d1-9375-5685-968c-48ce8b15ae17"],
    );
  },
  validator({ isEmail, isURL }) {
    same([isEmail("a@example.com"), isURL("not one")], [true, false]);
  },
  xlsx({ readFile, utils, writeFile }) {
    const book = utils.book_new();
    utils.book_append_sheet(book, utils.json_to_sheet(ROWS), "Cities");
    writeFile(book, "/tmp/cities.xlsx", { compression: true });
    same(utils.sheet_to_json(readFile("/tmp/cities.xlsx").Sheets.Cities), ROWS);
  },
  zod({ z }) {
    same(z.array(z.object({ n: z.number().max(1) })).safeParse(ROWS).error.issues[0].path, [
      1,
      "n",
    ]);
  },
};

input.name ? JOBS[input.name](require(input.name)) : Object.keys(JOBS);
