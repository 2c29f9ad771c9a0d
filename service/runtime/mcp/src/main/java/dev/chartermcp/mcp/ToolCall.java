package dev.chartermcp.mcp;

import tools.jackson.databind.node.ObjectNode;

/** One {@code tools/call}. */
public interface ToolCall {
    String name();

    /** As the client sent them, unchecked; empty if it sent none. The callee may change them. */
    ObjectNode arguments();

    /**
     * Tells the client how far the call has come, if it asked to know and can take a stream. Any thread may report. A
     * report that does not exceed the last is dropped, as the protocol forbids it.
     */
    void progress(double done, String message);

    Dialogue dialogue();

    /** Whether the answer may be a {@link ToolResult.Deferred}. */
    boolean acceptsTask();
}
