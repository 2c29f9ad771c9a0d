<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chartermcp</groupId>
    <artifactId>charter-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>charter-pact-core</artifactId>
  <description>Makes a catalogue's pact from its examples and hand-written interactions, on the real server</description>

  <dependencies>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chartermcp</groupId>
      <artifactId>charter-codegen-model</artifactId>
    </dependency>
    <dependency>
      <groupId>au.com.dius.pact</groupId>
      <artifactId>consumer</artifactId>
      <version>${pact.version}</version>
      <!-- Only the mock on the JDK's own server is used. -->
      <exclusions>
        <exclusion>
          <groupId>io.ktor</groupId>
          <artifactId>ktor-server-netty</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.ktor</groupId>
          <artifactId>ktor-server-call-logging</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.ktor</groupId>
          <artifactId>ktor-network-tls-certificates</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>au.com.dius.pact.core</groupId>
      <artifactId>model</artifactId>
      <version>${pact.version}</version>
    </dependency>
  </dependencies>
</project>
