- name: ask what a user may do
  given: a reader
  feature: user access
  operation: getUserAccess
  path: {userId: $readerId}
  reply: {allowed: true, permission: read}
  exact: [allowed, permission]
  calls:
    - {admit: $readerId, before: [ask whether the forge is open], shows: '["read"]'}
