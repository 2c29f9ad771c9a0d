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

  <artifactId>charter-contracts</artifactId>
  <description>Tool schemas, the node registry and backend OpenAPI</description>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.chartermcp</groupId>
        <artifactId>charter-maven-plugin</artifactId>
        <configuration>
          <settingsFile>${maven.multiModuleProjectDirectory}/service/settings.yaml</settingsFile>
          <npmName>@chartermcp/contracts</npmName>
          <npmLicense>Apache-2.0</npmLicense>
        </configuration>
        <executions>
          <execution>
            <id>archive</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>archive</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <id>npm</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <tarLongFileMode>posix</tarLongFileMode>
              <inlineDescriptors>
                <inlineDescriptor>
                  <id>npm</id>
                  <formats>
                    <format>tgz</format>
                  </formats>
                  <baseDirectory>package</baseDirectory>
                  <fileSets>
                    <fileSet>
                      <directory>${project.build.directory}/npm</directory>
                      <outputDirectory>.</outputDirectory>
                    </fileSet>
                  </fileSets>
                </inlineDescriptor>
              </inlineDescriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
