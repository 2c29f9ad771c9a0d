<?xml version="1.0" encoding="UTF-8"?>
<!-- For the workflow: the repository that has Charter's artifacts, and takes this project's schema archive. -->
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <servers>
    <server>
      <id>team</id>
      <username>${env.MAVEN_USERNAME}</username>
      <password>${env.MAVEN_PASSWORD}</password>
    </server>
  </servers>
  <profiles>
    <profile>
      <id>team</id>
      <repositories>
        <repository>
          <id>team</id>
          <url>${env.MAVEN_REPOSITORY_URL}</url>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>team</id>
          <url>${env.MAVEN_REPOSITORY_URL}</url>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>team</activeProfile>
  </activeProfiles>
</settings>
