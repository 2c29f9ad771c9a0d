- name: read a suspended member
  given: a suspended member
  operation: getMember
  reply: {name: Bo, suspended: true}
  exact: [suspended]
  calls:
    - {tool: greet, arguments: {memberId: $memberId}, error: MEMBER_SUSPENDED}
