/** Changing an agent and its MCP servers without losing the tokens that callers are never shown. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.agents;

import org.jspecify.annotations.NullMarked;
