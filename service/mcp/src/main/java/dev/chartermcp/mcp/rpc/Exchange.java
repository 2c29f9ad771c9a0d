package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.Surface;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import tools.jackson.databind.node.ObjectNode;

/** One request with all that is needed to answer it. */
record Exchange(Surface surface, Channel channel, Request request, Revision revision) {
    /** Starts a result, with what every result of this revision carries. */
    ObjectNode result(String resultType) {
        ObjectNode result = Json.object();
        if (revision.modern()) {
            ServerIdentity server = surface.identity();
            result.put("resultType", resultType)
                    .putObject("_meta")
                    .putObject(MetaKeys.SERVER_INFO)
                    .put("name", server.name())
                    .put("title", server.title())
                    .put("version", server.version());
        }
        return result;
    }
}
