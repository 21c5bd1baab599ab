"""The main job of each pure package that programs most often import.

`inputs` names one, and the origin of a server that echoes requests.
"""

import asyncio
import datetime
import importlib
import io
import json
from pathlib import Path

ROWS = [{"city": "Zürich", "n": 1}, {"city": "Oslo", "n": 2}]
ORIGIN = inputs["origin"]  # noqa: F821
JOBS = {}


def job(function):
    JOBS[function.__name__] = function


def message_of(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


@job
def arrow(arrow):
    assert arrow.get("2027-07-01T12:00Z").to("Asia/Tokyo").format("HH:mm ZZ") == "21:00 +09:00"


@job
def attrs(attrs):
    point = attrs.make_class("Point", ["x", "y"])(1, 2)
    assert attrs.asdict(attrs.evolve(point, y=3)) == {"x": 1, "y": 3}


@job
def bs4(bs4):
    page = bs4.BeautifulSoup("<ul><li class=a>One</li><a href=/two>Two</a></ul>", "html.parser")
    assert (page.select_one("li.a").text, page.a["href"]) == ("One", "/two")


@job
def click(click):
    from click.testing import CliRunner

    command = click.command()(click.option("--n", type=int)(lambda n: click.echo(n * 2)))
    assert CliRunner().invoke(command, ["--n", "4"]).output == "8\n"


@job
def dateutil(_):
    from dateutil import parser, relativedelta, tz

    moment = parser.parse("31 Jan 2027 9pm UTC") + relativedelta.relativedelta(months=1)
    assert str(moment.astimezone(tz.gettz("Europe/Oslo"))) == "2027-02-28 22:00:00+01:00"


@job
def faker(faker):
    fake = faker.Faker()
    assert "@" in fake.email() and fake.date_of_birth() <= datetime.date.today()


@job
def httpx(httpx):
    echo = httpx.post(f"{ORIGIN}/echo", params={"q": "é"}, content="é").json()
    assert echo == {"method": "POST", "query": "q=é", "body": "é"}
    assert "grant" in message_of(httpx.ConnectError, lambda: httpx.delete(f"{ORIGIN}/echo"))

    async def both():
        async with httpx.AsyncClient(base_url=ORIGIN, follow_redirects=True) as client:
            return await asyncio.gather(client.get("/moved"), client.get("/missing"))

    assert [response.status_code for response in asyncio.run(both())] == [200, 404]


@job
def jinja2(jinja2):
    template = jinja2.Template("{% for r in rows %}{{ r.city | upper }}{{ '<' | e }}{% endfor %}")
    assert template.render(rows=ROWS) == "ZÜRICH&lt;OSLO&lt;"


@job
def jwt(jwt):
    key = "k" * 32
    assert jwt.decode(jwt.encode({"sub": "a"}, key), key, ["HS256"]) == {"sub": "a"}


@job
def markdown(markdown):
    assert "<td>b</td>" in markdown.markdown("|a|\n|-|\n|b|", extensions=["tables"])


@job
def more_itertools(more):
    assert list(more.chunked(more.unique_everseen("abbcd"), 3)) == [["a", "b", "c"], ["d"]]


@job
def networkx(nx):
    graph = nx.Graph([(1, 2, {"weight": 1}), (2, 3, {"weight": 1}), (1, 3, {"weight": 5})])
    assert nx.shortest_path(graph, 1, 3, weight="weight") == [1, 2, 3]


@job
def openpyxl(openpyxl):
    book = openpyxl.Workbook()
    book.active.append(["Zürich", 1])
    book.save("/tmp/cities.xlsx")
    assert list(openpyxl.load_workbook("/tmp/cities.xlsx").active.values) == [("Zürich", 1)]


@job
def pygments(pygments):
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    html = pygments.highlight("def f(): pass", get_lexer_by_name("python"), HtmlFormatter())
    assert '<span class="k">def</span>' in html


@job
def pypdf(pypdf):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(100, 200)
    writer.write("/tmp/blank.pdf")
    assert pypdf.PdfReader("/tmp/blank.pdf").pages[0].mediabox.height == 200


@job
def pytest(pytest):
    Path("test_sums.py").write_text("def test_a(tmp_path): assert 1 + 1 == 2\ndef test_b(): 1 / 0")
    assert [pytest.main(["-q", "-k", name]) for name in ("test_a", "test_b")] == [0, 1]


@job
def pytz(pytz):
    moment = pytz.timezone("America/New_York").localize(datetime.datetime(2027, 7, 1))
    assert moment.astimezone(pytz.utc).hour == 4


@job
def requests(requests):
    echo = requests.post(f"{ORIGIN}/echo", params={"q": "é"}, json={"a": 1}, timeout=20).json()
    assert echo == {"method": "POST", "query": "q=é", "body": '{"a": 1}'}
    with requests.Session() as session:
        assert session.get(f"{ORIGIN}/moved").history[0].status_code == 302
        assert session.post(f"{ORIGIN}/echo", data=iter([b"a", b"b"])).json()["body"] == "ab"
        assert "404" in message_of(requests.HTTPError, session.get(ORIGIN).raise_for_status)
    secure = ORIGIN.replace("http:", "https:")
    assert "grant" in message_of(requests.ConnectionError, lambda: requests.get(secure))


@job
def rich(_):
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    console, table = Console(file=io.StringIO()), Table("city")
    for row in track(ROWS, console=console):
        table.add_row(row["city"])
    console.print(table)
    assert "│ Zürich │" in console.file.getvalue()


@job
def sortedcontainers(containers):
    assert containers.SortedDict({3: "c", 1: "a"}).peekitem(0) == (1, "a")


@job
def sqlparse(sqlparse):
    formatted = sqlparse.format("select a from b", reindent=True, keyword_case="upper")
    assert formatted == "SELECT a\nFROM b"


@job
def sympy(sympy):
    x = sympy.Symbol("x")
    assert sympy.solve(x**2 - 4) == [-2, 2] and sympy.integrate(sympy.cos(x)) == sympy.sin(x)


@job
def tabulate(tabulate):
    assert "| Zürich |   1 |" in tabulate.tabulate(ROWS, "keys", "github")


@job
def tenacity(tenacity):
    divisors = iter([0, 0, 2])
    retrying = tenacity.retry(wait=tenacity.wait_fixed(0.01), stop=tenacity.stop_after_attempt(3))
    assert retrying(lambda: 6 / next(divisors))() == 3


@job
def toml(toml):
    assert toml.loads(toml.dumps({"rows": ROWS})) == {"rows": ROWS}


@job
def tqdm(tqdm):
    bar = io.StringIO()
    assert sum(tqdm.tqdm(range(5), file=bar)) == 10 and "5/5" in bar.getvalue()


@job
def urllib3(urllib3):
    response = urllib3.PoolManager().request("POST", f"{ORIGIN}/echo", body=b"a")
    assert json.loads(response.data)["body"] == "a"


@job
def xlsxwriter(xlsxwriter):
    import zipfile

    with xlsxwriter.Workbook("/tmp/cities.xlsx") as book:
        book.add_worksheet().write("A1", "Zürich")
    assert "Zürich".encode() in zipfile.ZipFile("/tmp/cities.xlsx").read("xl/sharedStrings.xml")


@job
def xmltodict(xmltodict):
    assert xmltodict.parse('<a n="1"><b>é</b></a>') == {"a": {"@n": "1", "b": "é"}}


@job
def yaml(yaml):
    assert yaml.safe_load(yaml.safe_dump(ROWS)) == ROWS


name = inputs["name"]  # noqa: F821
JOBS[name](importlib.import_module(name)) if name else list(JOBS)
