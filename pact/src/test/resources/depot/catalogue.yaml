name: depot
title: Depot
version: 1.0.0
instructions: Keep crates.
backend:
  actAs: "header:Sudo"
  identityHeaders: {}
  credentials:
    required: false
    schemes:
      - {name: login, type: basic}
      - {name: key, type: header, field: X-Key}
      - {name: app, type: query, field: app}
      - {name: session, type: cookie, field: sid}
  errors:
    failures: [{pointer: /ok, value: false}]
toolsets:
  - {name: crates, description: Crates.}
