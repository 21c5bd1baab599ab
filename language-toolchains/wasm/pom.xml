<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloche-wasm</artifactId>
  <name>Cloche Wasm</name>
  <description>Runs any WASI preview 1 command, or a module's exports, in Cloche.</description>

  <properties>
    <maven.javadoc.skip>${cloche.internalJavadoc.skip}</maven.javadoc.skip>
    <cloche.javadoc.excluded>none</cloche.javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-compiler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-wasi-capabilities</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dylibso.chicory</groupId>
      <artifactId>wabt</artifactId>
      <version>${chicory.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
