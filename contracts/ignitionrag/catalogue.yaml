# yaml-language-server: $schema=../meta/catalogue.schema.json
name: ignitionrag
title: IgnitionRAG
version: 1.1.0
order: 1
port: 3002
modes: [license, saas]
legacyRouteModes: [license]

instructions: >-
  IgnitionRAG answers questions from your documents.

backend:
  urlSetting: BACKEND_URL
  credentialSetting: MCP_API_KEY
  authHeaderSetting: BACKEND_AUTH_HEADER
  healthOperation: getHealth
  keys:
    prefix: ign_
    operation: validateKey

toolsets:
  - name: discovery
    description: What the platform offers and what you already have
