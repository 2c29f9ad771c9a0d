<!-- The kit reports every mismatch itself, and Pact's own log would show credentials. -->
<configuration>
  <root level="OFF"/>
</configuration>
