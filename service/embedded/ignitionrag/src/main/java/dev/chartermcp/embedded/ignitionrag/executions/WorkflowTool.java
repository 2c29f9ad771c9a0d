package dev.chartermcp.embedded.ignitionrag.executions;

import tools.jackson.databind.node.ObjectNode;

/**
 * A workflow as a model is offered it.
 *
 * @param parameters the JSON Schema of its arguments
 */
public record WorkflowTool(String name, String description, ObjectNode parameters) {}
