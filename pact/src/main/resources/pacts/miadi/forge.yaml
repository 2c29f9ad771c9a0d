- name: ask whether the forge is open
  operation: getForgeState
  reply: &open {isOpen: true}
  calls:
    - {tool: miadi-get-forge-state, result: *open}
    - {get: /miadi/health, shows: '"miadi":"ok"'}

- name: ask with a wrong token
  operation: getForgeState
  wrongCredential: true
  status: 401
  reply: {error: Unauthorized}
  calls:
    - {tool: miadi-get-forge-state, status: 503, shows: SERVICE_UNAVAILABLE}

- name: open the forge
  operation: updateForgeState
  body: &state {state: true}
  reply: *open
  exact: [isOpen]
  calls:
    - {tool: miadi-update-forge-state, arguments: *state, result: *open}
