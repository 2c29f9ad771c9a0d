# yaml-language-server: $schema=../../../../contracts/meta/catalogue.schema.json
name: conformance
title: Conformance
version: 1.0.0
instructions: The tools, resources and prompts that the official MCP conformance suite asks for by name.

toolsets:
  - name: content
    description: Each kind of result
  - name: dialogue
    description: Progress and input requests
  - name: jobs
    description: Work that outlives its request
