package dev.chartermcp.embedded.ignitionrag.executors.output;

import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Unicode;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.embedded.ignitionrag.ingestion.Ingester;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.OutputStoreConfig;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

@Component
final class OutputStore extends NodeExecutor<OutputStoreConfig> {
    private final Ingester ingester;
    private final NodeCollections collections;

    OutputStore(Ingester ingester, NodeCollections collections) {
        super(NodeType.OUTPUT_STORE, OutputStoreConfig.class);
        this.ingester = ingester;
        this.collections = collections;
    }

    @Override
    protected Outcome run(OutputStoreConfig config, NodeCall call) {
        JsonNode value = call.value("value");
        String content = value.isString() ? value.stringValue() : value.toPrettyString();
        String filename = Templates.text(config.getFilename(), call.scope());
        Unicode.requireWhole("The document", filename + " " + content);
        return Outcome.of(
                config.getKey(),
                Blocking.shielded(() -> ingester.ingest(call.tenant(), config.getCollectionId(), filename, content)));
    }

    @Override
    protected void check(OutputStoreConfig config, Preflight preflight) {
        collections.check(preflight, config.getCollectionId());
        preflight.require("filename", () -> Templates.check(config.getFilename()));
    }
}
