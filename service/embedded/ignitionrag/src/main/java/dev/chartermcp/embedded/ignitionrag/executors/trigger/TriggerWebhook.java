package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerWebhookConfig;
import org.springframework.stereotype.Component;

@Component
final class TriggerWebhook extends NodeExecutor<TriggerWebhookConfig> {

    TriggerWebhook() {
        super(NodeType.TRIGGER_WEBHOOK, TriggerWebhookConfig.class);
    }

    @Override
    protected Outcome run(TriggerWebhookConfig config, NodeCall call) {
        return Outcome.of("input", call.context().inputWith(config.getDefaultInput()));
    }
}
