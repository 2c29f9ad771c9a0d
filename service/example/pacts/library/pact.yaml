states:
  a suspended member: {description: A member who may not borrow, gives: [memberId]}
values:
  memberId: {example: m8, description: The number on the member's card}
