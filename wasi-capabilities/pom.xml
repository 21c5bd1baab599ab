<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cloche-wasi-capabilities</artifactId>
  <name>Cloche system capabilities</name>
  <description>What a guest sees as its system: a virtual file system, and WASI preview 1 over it.</description>

  <properties>
    <maven.javadoc.skip>${cloche.internalJavadoc.skip}</maven.javadoc.skip>
    <cloche.javadoc.excluded>none</cloche.javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-runtime</artifactId>
    </dependency>
  </dependencies>
</project>
