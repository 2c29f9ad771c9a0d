package dev.chartermcp.mcp;

import tools.jackson.databind.node.ObjectNode;

/** What a {@code tools/call} stands for: a call of the tool {@code name}, which {@code service} admits and runs. */
public record CallTarget(McpService service, String name, ObjectNode arguments) {}
