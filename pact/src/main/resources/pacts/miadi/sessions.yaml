# Charter checks the owner itself, so a backend that leaves "userId" out of a session makes it unreachable.
- name: read a session
  given: a session
  operation: getCurrentSession
  query: &id {sessionId: $sessionId}
  reply: &state
    session: &session
      id: $sessionId
      userId: $userId
      activePersona: $persona
      currentMode: $mode
      resolvedCapabilities: [{id: voice-notes, description: Take notes aloud., source: mode, priority: 70}]
      startTime: 1767225600
      lastActivity: 1767225600
  calls:
    - {tool: miadi-get-current-session, arguments: *id, result: &mine {session: {id: $sessionId, userId: $userId}}}

- name: read a session that was never started
  operation: getCurrentSession
  query: &missing {sessionId: 00000000-0000-4000-8000-000000000000}
  status: 404
  reply: {error: Session not found.}
  calls:
    - {tool: miadi-end-session, arguments: *missing, error: NOT_FOUND}

- name: switch mode
  given: a session
  operation: switchMode
  body: &mode {sessionId: $sessionId, newMode: $mode, contextOverrides: [{name: pace, type: activity, value: slow}]}
  reply: *state
  calls:
    - {tool: miadi-switch-mode, arguments: *mode, before: [read a session], result: *mine}

- name: switch persona
  given: a session
  operation: switchPersona
  body: &persona {sessionId: $sessionId, newPersona: $persona, preserveMode: true}
  reply: *state
  calls:
    - {tool: miadi-switch-persona, arguments: *persona, before: [read a session], result: *mine}

- name: end a session
  given: a session
  operation: endSession
  query: *id
  reply: &ended {success: true}
  exact: [success]
  calls:
    - {tool: miadi-end-session, arguments: *id, before: [read a session], result: *ended}

- name: list a user's sessions
  given: a session
  operation: listSessions
  query: {userId: $userId, limit: 5}
  reply: {sessions: [*session], count: 1}
  exact: [count]
  calls:
    - {tool: miadi-list-sessions, arguments: {limit: 5}, result: {sessions: [{id: $sessionId}]}}
