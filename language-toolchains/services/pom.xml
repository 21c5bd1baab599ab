<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloche-language-services</artifactId>
  <name>Cloche language services</name>
  <description>What the host works out for JavaScript and Python alike: time zones, hashes and derived keys.</description>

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
      <groupId>joda-time</groupId>
      <artifactId>joda-time</artifactId>
      <version>2.15.1</version>
    </dependency>
  </dependencies>
</project>
