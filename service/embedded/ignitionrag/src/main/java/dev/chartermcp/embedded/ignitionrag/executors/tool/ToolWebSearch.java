package dev.chartermcp.embedded.ignitionrag.executors.tool;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.websearch.WebSearch;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.ToolWebSearchConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class ToolWebSearch extends NodeExecutor<ToolWebSearchConfig> {
    private final WebSearch web;

    ToolWebSearch(WebSearch web) {
        super(NodeType.TOOL_WEB_SEARCH, ToolWebSearchConfig.class);
        this.web = web;
    }

    @Override
    protected Outcome run(ToolWebSearchConfig config, NodeCall call) {
        List<Passage> results = web.search(call.query(), config.getMaxResults()).stream()
                .map(result -> new Passage()
                        .title(result.title())
                        .content(result.snippet())
                        .source(result.url())
                        .url(result.url()))
                .toList();
        return Outcome.of(Port.DOCUMENTS, results);
    }

    @Override
    protected void check(ToolWebSearchConfig config, Preflight preflight) {
        preflight.expect(web::requireConfigured, "The node will fail until there is a search engine.");
    }
}
