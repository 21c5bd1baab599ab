<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloche-python-data</artifactId>
  <name>Cloche Python data libraries</name>
  <description>NumPy, pandas, matplotlib, Pillow, openpyxl and SymPy, for Cloche's Python.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-python</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>cloche-python-data</finalName>
    <plugins>
      <plugin>
        <groupId>org.cyclonedx</groupId>
        <artifactId>cyclonedx-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>${project.basedir}/with-tools</executable>
        </configuration>
        <executions>
          <execution>
            <id>build-wheels</id>
            <phase>process-classes</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <commandlineArgs>
                python -B -m builder ../python/node_modules/pyodide target/classes/dev/cloche/python/data/wheels
              </commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>download-test-wheels</id>
            <phase>generate-test-resources</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <commandlineArgs>
                python -m pip download --quiet --no-deps --only-binary=:all: --platform=pyemscripten_2026_0_wasm32
                --requirement=src/test/wheels.txt --dest=target/test-wheels
              </commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>complete-sbom</id>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <!-- The CycloneDX plug-in does nothing offline. -->
              <skip>${settings.offline}</skip>
              <executable>node</executable>
              <commandlineArgs>
                ../../release/sbom.mjs target/cloche-python-data.cdx.json target/maven-sbom.json target/components.json
              </commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
