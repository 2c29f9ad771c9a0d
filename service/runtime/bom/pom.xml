<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose managed versions would otherwise become those of every project that imports it. -->
  <groupId>dev.chartermcp</groupId>
  <artifactId>charter-bom</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>

  <description>The versions of the Charter artifacts that a project may depend on</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-test</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-spi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-contracts</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Maven 3.8's default does not read altDeploymentRepository as the other modules' does. -->
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <!-- There are no sources here, but "mvn spotless:apply" passes through. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
