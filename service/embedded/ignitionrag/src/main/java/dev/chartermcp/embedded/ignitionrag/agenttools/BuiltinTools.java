package dev.chartermcp.embedded.ignitionrag.agenttools;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.skills.BuiltinChoice;
import dev.chartermcp.embedded.ignitionrag.websearch.WebSearch;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Web search, the date and a calculator. */
@Component
final class BuiltinTools {
    private static final int WEB_RESULTS = 5;

    private final WebSearch web;
    private final Clock clock;

    BuiltinTools(WebSearch web, Clock clock) {
        this.web = web;
        this.clock = clock;
    }

    /** Each tool once. It needs approval if any entry says so, and web search is left out until it is configured. */
    List<AgentTool> chosen(List<JsonNode> entries) {
        Map<BuiltinChoice.Tool, Boolean> needsApproval = new TreeMap<>();
        BuiltinChoice.parse(entries)
                .forEach(choice -> needsApproval.merge(choice.tool(), choice.needsApproval(), Boolean::logicalOr));
        return needsApproval.entrySet().stream()
                .filter(entry -> entry.getKey() != BuiltinChoice.Tool.WEB_SEARCH || web.configured())
                .map(entry -> tool(entry.getKey()).needingApproval(entry.getValue()))
                .toList();
    }

    private AgentTool tool(BuiltinChoice.Tool tool) {
        return switch (tool) {
            case WEB_SEARCH ->
                AgentTool.ofText(tool.id(), "Searches the web.", "query", query -> web.search(query, WEB_RESULTS));
            case CURRENT_DATE ->
                new AgentTool(tool.id(), "Gives the date, time and weekday in UTC.", Json.object(), arguments -> now());
            case CALCULATOR ->
                AgentTool.ofText(
                        tool.id(),
                        "Works out an expression of numbers, brackets and + - * / % ^. A square root is x ^ 0.5.",
                        "expression",
                        Calculator::evaluate);
        };
    }

    private ObjectNode now() {
        Instant now = clock.instant();
        return Json.object()
                .put("now", Timestamps.of(now))
                .put("weekday", now.atZone(ZoneOffset.UTC).getDayOfWeek().name());
    }
}
