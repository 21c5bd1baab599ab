package dev.cloche;

import static dev.cloche.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapperTest {
  public static final class Mask2 extends StdConverter<Object, String> {
    @Override
    public String convert(Object value) {
      return "****";
    }
  }

  public static final class Mask3 extends tools.jackson.databind.util.StdConverter<Object, String> {
    @Override
    public String convert(Object value) {
      return "****";
    }
  }

  record Card2(@JsonSerialize(converter = Mask2.class) String number) {}

  record Card3(
      @tools.jackson.databind.annotation.JsonSerialize(converter = Mask3.class) String number) {}

  record CardOfBoth(
      @JsonSerialize(converter = Mask2.class)
          @tools.jackson.databind.annotation.JsonSerialize(converter = Mask3.class)
          String number) {}

  @tools.jackson.databind.annotation.JsonSerialize(converter = Mask3.class)
  static final class Secrets extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    Secrets() {
      super(List.of("4111"));
    }
  }

  static final class Credentials extends HashMap<String, String> {
    private static final long serialVersionUID = 1;

    Credentials() {
      super(Map.of("user", "ann", "password", "4111"));
    }
  }

  @JsonIgnoreProperties("password")
  interface NoPassword {}

  record Visit(
      Instant at,
      LocalDate on,
      Duration took,
      DayOfWeek day,
      @JsonFormat(pattern = "yyyyMMdd") LocalDate compact) {}

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Person(String firstName, byte[] photo, BigDecimal balance) {}

  private static Sandbox withMapper(int version) {
    return Sandbox.builder()
        .mapper(
            version == 2
                ? JsonMapper.builder()
                    .findAndAddModules()
                    .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .build()
                : tools.jackson.databind.json.JsonMapper.builder()
                    .propertyNamingStrategy(
                        tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                    .build())
        .build();
  }

  private static String reply(Sandbox sandbox, Binding function, String arguments) {
    return sandbox
        .run(job("call {'name': 'f', 'args': [" + arguments + "]}").bind("f", function))
        .stdout();
  }

  private static String answerOf(Sandbox sandbox, Object value) {
    return reply(sandbox, Binding.function(() -> Map.of("cards", List.of(value))), "");
  }

  @Test
  void eachVersionsMaskIsHonouredByItsOwnMapper() {
    try (Sandbox two = withMapper(2);
        Sandbox three = withMapper(3)) {
      assertThat(
              List.of(
                  answerOf(two, new Card2("4111")),
                  answerOf(three, new Card3("4111")),
                  answerOf(three, new Secrets()),
                  answerOf(two, new CardOfBoth("4111")),
                  answerOf(three, new CardOfBoth("4111"))))
          .allSatisfy(reply -> assertThat(reply).contains("****").doesNotContain("4111"));
    }
  }

  @Test
  void aMaskThatWouldBeIgnoredStopsTheValue() {
    try (Sandbox two = Sandbox.create();
        Sandbox three = withMapper(3)) {
      assertThat(
              List.of(
                  answerOf(two, new Card3("4111")),
                  answerOf(two, new Secrets()),
                  answerOf(three, new Card2("4111")),
                  reply(two, Binding.function(Card3.class, Card3::number), "{'number': '4111'}")))
          .allSatisfy(
              reply -> assertThat(reply).contains("failed on the host").doesNotContain("4111"));
      assertThatThrownBy(() -> two.run(job("count").input(new Card3("4111"))))
          .hasMessageContainingAll(
              "Card3", "@tools.jackson.databind.annotation.JsonSerialize", "mapper");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theMappersNamesHoldInEveryDirection(int version) {
    try (Sandbox sandbox = withMapper(version)) {
      Binding same = Binding.function(Person.class, person -> person);
      String json = "{'first_name':'Ann','photo':{'$bytes':'AQ=='},'balance':{'$decimal':'0.10'}}";
      List<RowResult> rows = new ArrayList<>();
      sandbox
          .prepare(job("count"))
          .batch("rows", Stream.of(new Person("Ann", null, null)), rows::add);

      assertThat(reply(sandbox, same, json)).contains(json.replace('\'', '"'));
      assertThat(reply(sandbox, same, "{'firstName': 'Ann'}"))
          .contains("is not one of [balance, first_name, photo]");
      assertThat(rows.get(0).toJson()).contains("first_name");
      assertThat(rows.get(0).value(Person.class).firstName()).isEqualTo("Ann");
      assertThat(sandbox.declarations(job("").bind("f", same)).typescript())
          .contains("first_name: string");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'at': 1772357400000 | 2026-03-01T09:30:00Z",
        "'at': '1772357400000' | 2026-03-01T09:30:00Z",
        "'at': 'yesterday' | 2026-03-01T09:30:00Z",
        "'on': 20260301 | 2026-03-01",
        "'on': [2026, 2, 1] | 2026-03-01",
        "'took': 1500 | PT1M30S",
        "'compact': 20260301 | text",
        "'day': 1 | MONDAY"
      })
  void aNumberIsNeverTakenForADate(String member, String form) {
    for (Sandbox sandbox : List.of(Sandbox.create(), withMapper(2), withMapper(3))) {
      try (sandbox) {
        assertThat(
                reply(sandbox, Binding.function(Visit.class, Visit::toString), "{" + member + "}"))
            .contains("TypeError", form);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void textAndAFormThatTheApplicationNamedAreTaken(int version) {
    try (Sandbox sandbox = withMapper(version)) {
      assertThat(
              reply(
                  sandbox,
                  Binding.function(Visit.class, Visit::toString),
                  "{'at': '2026-03-01T09:30:00.000Z', 'compact': '20260302'}"))
          .contains("at=2026-03-01T09:30:00Z", "compact=2026-03-02");
    }
  }

  @Test
  void aMixInMasksAMapOfTheApplicationsOwnClass() {
    var mapper = JsonMapper.builder().addMixIn(Credentials.class, NoPassword.class).build();
    try (Sandbox sandbox = Sandbox.builder().mapper(mapper).build()) {
      assertThat(answerOf(sandbox, new Credentials())).contains("ann").doesNotContain("4111");
    }
  }

  @Test
  void onlyAnObjectMapperIsTaken() {
    assertThatThrownBy(() -> Sandbox.builder().mapper("json"))
        .hasMessageContaining("Jackson 2 or 3");
  }
}
