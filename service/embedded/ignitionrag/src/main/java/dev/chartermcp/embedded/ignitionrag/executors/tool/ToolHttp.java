package dev.chartermcp.embedded.ignitionrag.executors.tool;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeRequests;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.ToolHttpConfig;
import dev.chartermcp.outbound.OutboundResponse;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

@Component
final class ToolHttp extends NodeExecutor<ToolHttpConfig> {
    private final NodeRequests requests;

    ToolHttp(NodeRequests requests) {
        super(NodeType.TOOL_HTTP, ToolHttpConfig.class);
        this.requests = requests;
    }

    @Override
    protected Outcome run(ToolHttpConfig config, NodeCall call) {
        OutboundResponse reply = requests.send(call, config.getMethod(), body(config, call));
        if (config.getFailOnError()) {
            NodeRequests.requireSuccess(reply);
        }
        return Outcome.of(
                "response", Json.object().put("status", reply.status()).set("body", content(reply, call)));
    }

    @Override
    protected void check(ToolHttpConfig config, Preflight preflight) {
        NodeRequests.check(preflight);
        Optional.ofNullable(config.getBody()).ifPresent(body -> preflight.require("body", () -> Templates.check(body)));
    }

    private static @Nullable JsonNode body(ToolHttpConfig config, NodeCall call) {
        ObjectNode template = config.getBody();
        if (template != null) {
            return Templates.json(template, call.scope());
        }
        return Set.of("POST", "PUT", "PATCH").contains(config.getMethod()) ? call.value("value") : null;
    }

    private static JsonNode content(OutboundResponse reply, NodeCall call) {
        String text = reply.text();
        if (text.indexOf('\uFFFD') >= 0) {
            call.warn("The reply has bytes that are not text in its charset, so its body is not what was sent.");
        }
        if (!reply.mediaType().endsWith("json") || text.isBlank()) {
            return StringNode.valueOf(text);
        }
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException mislabelled) {
            return StringNode.valueOf(text);
        }
    }
}
