<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets the version of nothing but Cloche. -->
  <groupId>dev.cloche</groupId>
  <artifactId>cloche-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Cloche bill of materials</name>
  <description>Keeps Cloche's artifacts at one version, which they need.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-compiler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-wasi-capabilities</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-language-services</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-javascript</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-python</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-python-data</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-wasm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-host-bindings</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-container-fallback</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cloche</groupId>
        <artifactId>cloche-kubernetes</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <!-- So that `mvn spotless:apply` finds its plug-in in the first module too. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
