package dev.chartermcp.mcp;

import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The pages of MCP Apps that one caller may read. A tool names its page in {@code _meta.ui.resourceUri}. */
public interface Views {
    /** One HTML document, and in {@code ui} what it asks of its host. */
    record Page(String html, JsonNode ui) {}

    /** Empty unless a tool that the caller is shown names {@code uri}. */
    Optional<Page> at(String uri);
}
