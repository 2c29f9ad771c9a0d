package dev.chartermcp.mcp;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One request as a trace describes it. All but {@code revision} is as the client sent it.
 *
 * @param toolName present for {@code tools/call}
 * @param meta its {@code params._meta}, which may be missing
 */
public record RequestInfo(String method, @Nullable String toolName, JsonNode id, Revision revision, JsonNode meta) {}
