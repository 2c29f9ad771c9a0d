<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chartermcp</groupId>
    <artifactId>charter-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>charter-test</artifactId>
  <description>Calls an application's tools through the real server, against a scripted backend</description>

  <dependencies>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-pact-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
    </dependency>
    <!-- The parent has these two in test scope, which would keep them from this module's users. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-fixture</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A developer's shell, which no test may heed. -->
          <environmentVariables>
            <DESK_ADDRESS>not a URL</DESK_ADDRESS>
            <CHARTER_CATALOGUES_NOTES_URL>not a URL</CHARTER_CATALOGUES_NOTES_URL>
            <REDIS_URL>not a URL</REDIS_URL>
            <NODE_ENV>production</NODE_ENV>
            <READ_ONLY>true</READ_ONLY>
            <CHARTER_TOOLS_DISABLED>all</CHARTER_TOOLS_DISABLED>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
