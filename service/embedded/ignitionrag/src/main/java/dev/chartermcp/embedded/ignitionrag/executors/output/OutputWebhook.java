package dev.chartermcp.embedded.ignitionrag.executors.output;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeRequests;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.OutputWebhookConfig;
import dev.chartermcp.outbound.OutboundResponse;
import org.springframework.stereotype.Component;

@Component
final class OutputWebhook extends NodeExecutor<OutputWebhookConfig> {
    private final NodeRequests requests;

    OutputWebhook(NodeRequests requests) {
        super(NodeType.OUTPUT_WEBHOOK, OutputWebhookConfig.class);
        this.requests = requests;
    }

    @Override
    protected Outcome run(OutputWebhookConfig config, NodeCall call) {
        OutboundResponse reply = requests.send(call, "POST", call.value("value"));
        NodeRequests.requireSuccess(reply);
        return Outcome.of(config.getKey(), Json.object().put("status", reply.status()));
    }

    @Override
    protected void check(OutputWebhookConfig config, Preflight preflight) {
        NodeRequests.check(preflight);
    }
}
