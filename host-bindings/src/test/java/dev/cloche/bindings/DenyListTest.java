package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import org.junit.jupiter.api.Test;

class DenyListTest {
  @Test
  void anObjectionNamesTheWordAndItsLine() {
    assertThat(DenyList.defaults().objection(Job.python("import os\r\nos.system('ls')")))
        .hasValue("uses 'os.system' on line 2, which is not allowed here");
  }

  @Test
  void longerNamesAndMembersPass() {
    assertThat(DenyList.defaults().objection(Job.javascript("evaluate(retrieval); /a/.exec('a')")))
        .isEmpty();
  }

  @Test
  void aWordIsNotAPattern() {
    DenyList list = DenyList.of("a.b").and(".drop(");
    assertThat(list.objection(Job.javascript("axb"))).isEmpty();
    assertThat(list.objection(Job.javascript("table.drop(it)"))).isPresent();
  }
}
