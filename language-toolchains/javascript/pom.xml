<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloche</groupId>
    <artifactId>cloche-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloche-javascript</artifactId>
  <name>Cloche JavaScript</name>
  <description>JavaScript and TypeScript for Cloche, on QuickJS.</description>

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
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-wasi-capabilities</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-language-services</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cloche</groupId>
      <artifactId>cloche-compiler</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
      <version>79.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>install-guest</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>node</executable>
              <commandlineArgs>../npm-install.js</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>compile-interpreter</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>python3</executable>
              <commandlineArgs>-B interpreter/build.py</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>bundle-guest</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>node</executable>
              <commandlineArgs>bundle.js</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>build-image</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.cloche.javascript.internal.BuildImages</argument>
                <argument>${project.build.directory}/guest</argument>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>lint-guest</id>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>npm</executable>
              <commandlineArgs>run --silent lint</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
