<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cloche-compiler</artifactId>
  <name>Cloche compiler</name>
  <description>Compiles WebAssembly to metered JVM classes, and builds guest images.</description>

  <properties>
    <maven.javadoc.skip>${cloche.internalJavadoc.skip}</maven.javadoc.skip>
    <cloche.javadoc.excluded>none</cloche.javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dylibso.chicory</groupId>
      <artifactId>wasm</artifactId>
      <version>${chicory.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>com.dylibso.chicory</groupId>
      <artifactId>runtime</artifactId>
      <version>${chicory.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.dylibso.chicory</groupId>
      <artifactId>wabt</artifactId>
      <version>${chicory.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
