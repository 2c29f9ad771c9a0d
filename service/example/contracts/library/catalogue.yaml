# yaml-language-server: $schema=../../../../contracts/meta/catalogue.schema.json
name: library
title: Library
version: 1.0.0
instructions: A lending library. Find a book with search_books, and lend it to a member with create_loan.
backend:
  identityHeaders:
    organizationId: X-MCP-Organization-Id
    userId: X-MCP-User-Id
    scopeType: X-MCP-Scope-Type
  errors:
    message:
    - /error
    - /message
    code:
    - /code
    - /details/code
    failures:
    - pointer: /success
      value: false
toolsets:
- name: lending
  description: Books, members and loans.
