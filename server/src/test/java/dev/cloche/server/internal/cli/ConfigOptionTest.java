package dev.cloche.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigOptionTest {
  private static final String SECRET = "hunter2";

  @TempDir Path folder;

  @Test
  void pathsAreFromTheFilesFolderAndWindowsEditorsChangeNothing() throws IOException {
    Files.writeString(folder.resolve("password"), "\uFEFF" + SECRET + "\r\n");
    String yaml =
        """
        version: 1
        tenant: no
        user: 007
        databases:
          main: {url: "jdbc:h2:./data", user: app, password: %s}
        sql:
          db:
            database: main
            statements:
              who: select cast(:tenant as varchar) || cast(:user as varchar) as who
        keyValue:
          kv: {database: main, maxKeys: 1}
        audit: {file: audit.jsonl}
        """;
    String code =
        "await kv.set('n', await kv.get('n') + 1); [await kv.get('n'), (await db.who())[0].who]";
    assertThat(run(yaml.formatted("{env: SECRET}"), code))
        .isEqualTo(new Invocation(0, "[1,\"no007\"]\n", ""));
    assertThat(run("\uFEFF" + yaml.formatted("{file: password}").replace("\n", "\r\n"), code))
        .isEqualTo(new Invocation(0, "[2,\"no007\"]\n", ""));
    assertThat(folder.resolve("data.mv.db")).exists();
    assertThat(Files.readAllLines(folder.resolve("audit.jsonl")))
        .hasSize(2)
        .noneMatch(line -> line.contains(SECRET));
  }

  @Test
  void pythonPassesKeywordArguments() throws IOException {
    String yaml =
        """
        databases: {main: {url: "jdbc:h2:mem:python"}}
        keyValue: {kv: {}}
        sql:
          db:
            database: main
            statements:
              echo:
                sql: select cast(:amount as numeric(9, 2)) as amount, cast(:due as date) as due, cast(:note as varchar) as note
                parameters: {amount: decimal, due: date, note: optional text}
        """;
    String code =
        """
        import datetime, decimal
        kv.set("row", db.echo(amount=decimal.Decimal("1.10"), due=datetime.date(2025, 3, 1))[0])
        repr([kv.list(prefix="r"), kv.get("row")])""";
    assertThat(run(yaml, code, "py"))
        .isEqualTo(
            new Invocation(
                0,
                "[['row'], {'amount': Decimal('1.10'), 'due': '2025-03-01', 'note': None}]\n",
                ""));
  }

  @Test
  void anEmptyFileGrantsNothing() throws IOException {
    assertThat(run("# Nothing yet.\n", "[typeof db, typeof log]").out())
        .isEqualTo("[\"undefined\",\"undefined\"]\n");
  }

  @Test
  void theDenyListRefusesBeforeAnythingRuns() throws IOException {
    Invocation run = run("denyList: {words: [forbidden]}", "console.log('ran'); forbidden");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("uses 'forbidden' on line 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tenant: a\\ntenent: b                      | cloche.yaml:2:1: tenent: unknown key; the keys here are version, tenant
          logger:\\n  name: a\\n  name: b             | cloche.yaml:3:3: logger.name: the key is given twice
          logger: {maxBytes: hunter2}               | logger.maxBytes: must be a size
          logger: {maxBytes: 0}                     | logger.maxBytes: maxBytes must be at least 1
          logger: {name: class}                     | cannot name a binding
          logger: {}\\nkeyValue: {log: {}}           | keyValue.log: the name log belongs to another
          user:                                     | user: must be text
          user: *hunter2                            | user: aliases and tags
          user: !env hunter2                        | user: aliases and tags
          tenant: a\\nuser: hunter2: b               | cloche.yaml:2:14: this is not valid YAML
          user: a\\n---\\nuser: b                     | only one document
          - hunter2                                 | cloche.yaml:1:1: must be a mapping
          version: 2                                | version: this release reads only version 1
          audit: {file: missing/audit.jsonl}        | audit.file: there is no such file or folder
          keyValue: {kv: {database: main}}          | keyValue.kv.database: must be one of the names under databases
          http: {allow: [{}]}                       | http.allow[0]: needs the key origin
          http: {allow: [], timeout: 5}             | http.timeout: must be a time
          http: {allow: [{origin: "http://a:hunter2@localhost"}]} | http.allow[0].origin: an origin is
          http: {allow: [{origin: "http://localhost", secretHeaders: {K: hunter2}}]} | secretHeaders.K: must be {env: NAME}
          http: {allow: [{origin: "http://localhost", secretHeaders: {K: {hunter2}}}]} | secretHeaders.K: must be {env: NAME}
          http: {allow: [{origin: "http://localhost", secretHeaders: {K: {env: hunter2}}}]} | K.env: the environment variable is not set
          http: {allow: [{origin: "http://localhost", secretHeaders: {K: {file: hunter2}}}]} | K.file: there is no such file
          http: {allow: [{origin: "http://localhost", secretHeaders: {K: {env: SECRET, prefix: é}}}]} | must be printable ASCII
          databases: {a: {url: "jdbc:other:hunter2"}} | databases.a.url: must be a JDBC URL
          databases: {a: {url: "jdbc:h2:./hunter2;IFEXISTS=TRUE"}}\\nkeyValue: {kv: {database: a}} | databases.a: cannot connect
          databases: {a: {url: "jdbc:h2:mem:"}}\\nsql: {db: {database: a, statements: {q: "select ?"}}} | sql.db.statements.q: write every parameter as :name
          """)
  void aMistakeIsBadUsageThatNamesItsPlaceAndShowsNoSecret(String yaml, String message)
      throws IOException {
    Invocation run = run(yaml.replace("\\n", "\n"), "console.log('ran')");
    assertThat(run.err()).contains(message).doesNotContain(SECRET);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  private Invocation run(String yaml, String code) throws IOException {
    return run(yaml, code, "js");
  }

  private Invocation run(String yaml, String code, String language) throws IOException {
    Path config = Files.writeString(folder.resolve("cloche.yaml"), yaml);
    return Invocation.of(
        Map.of("SECRET", SECRET),
        code,
        "run",
        "-",
        "--lang",
        language,
        "--config",
        config.toString());
  }
}
