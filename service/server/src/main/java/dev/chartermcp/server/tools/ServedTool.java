package dev.chartermcp.server.tools;

import dev.chartermcp.spi.contract.Tool;

/** A tool's three stages, prepared once. */
record ServedTool(Tool contract, Arguments arguments, ToolAction action, Results results) {}
