<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chartermcp</groupId>
    <artifactId>charter-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>charter-pact</artifactId>
  <description>The runnable kit that verifies, exports and publishes pacts</description>

  <dependencies>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-pact-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-contracts</artifactId>
    </dependency>
    <dependency>
      <groupId>au.com.dius.pact.core</groupId>
      <artifactId>pactbroker</artifactId>
      <version>${pact.version}</version>
    </dependency>
    <dependency>
      <groupId>au.com.dius.pact.core</groupId>
      <artifactId>matchers</artifactId>
      <version>${pact.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>

    <!-- In test scope, which keeps the handlers and the embedded backends out of the kit. -->
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-app</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-spring-boot-starter</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>au.com.dius.pact</groupId>
      <artifactId>provider</artifactId>
      <version>${pact.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>charter-pact</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The runnable jar takes the final name in target/ itself. -->
          <outputDirectory>${project.build.directory}/plain</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <id>pacts</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classesDirectory>${project.build.directory}/pacts</classesDirectory>
              <classifier>pacts</classifier>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>repackage</goal>
            </goals>
            <configuration>
              <mainClass>dev.chartermcp.pact.Kit</mainClass>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
