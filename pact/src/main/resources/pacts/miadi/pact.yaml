subjects: [memory, sessions, ai, workflow, forge, users]

features:
  json values: Storing a value that is not a string, which version 3.1.3 of the published API does not promise.
  user access: Saying who may use Miadi. Without it, a user needs a key or a place in `MIADI_ALLOWED_USERS`.

states:
  a stored key:
    description: A key that holds the text "planning the release" and expires in an hour
    gives: [key]
  a persona and a mode:
    description: A persona, and a mode that gives it at least one capability
    gives: [userId, persona, mode, cue]
  a session:
    description: A session with that persona and mode
    gives: [userId, persona, mode, sessionId]
  a model:
    description: A default model that answers
  an agent with an event:
    description: A registered agent, for which one GitHub event is waiting
    gives: [agentId]
  a reader:
    description: A user who may read but not write
    gives: [readerId]

values:
  key: {example: notes_1, description: "The key, of letters, digits and underscores only"}
  userId: {example: dev-user, description: "A user, who owns the session if there is one"}
  persona: {example: mia-recursive-architect, description: The persona's id}
  mode: {example: walking, description: The mode's id}
  cue: {example: I am going for a walk, description: A sentence that asks for that mode}
  sessionId: {example: 3f2b8c1e-7a45-4d09-9c6e-52d1b0a7e834, description: The session}
  agentId: {example: release-watcher, description: The agent}
  readerId: {example: reader_1, description: The user}
