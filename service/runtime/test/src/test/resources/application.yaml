# A deployment's configuration, which must not take a test outside. The addresses are closed ports of this machine.
charter:
  enabled: false
  environment: production
  public-url: https://localhost:1
  redis-url: redis://127.0.0.1:1
  otel-exporter-otlp-endpoint: http://127.0.0.1:1
  data-dir: target/deployed-data
  jwt:
    secret: ${A_VARIABLE_THAT_IS_NOT_SET}
  oauth:
    issuer: http://127.0.0.1:1
    client-id: charter
  rate-limit:
    max: 1
  catalogues:
    desk:
      url: http://127.0.0.1:1
      token: ${A_VARIABLE_THAT_IS_NOT_SET}
      tools-disabled: ${ANOTHER_THAT_IS_NOT:list_models}
