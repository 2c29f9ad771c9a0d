package dev.chartermcp.mcp.rpc;

import static dev.chartermcp.mcp.ToolResult.textBlock;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.CallTarget;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolError;
import dev.chartermcp.mcp.ToolResult;
import io.modelcontextprotocol.modern.McpSchema.ResultType;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** {@code tools/list} and {@code tools/call}, for every revision. */
final class ToolMethods {
    private ToolMethods() {}

    static ObjectNode list(Exchange exchange) {
        ObjectNode result = exchange.result(ResultType.COMPLETE);
        if (exchange.revision().modern()) {
            result.put("ttlMs", ListChanges.lifetimeMillis(exchange.service())).put("cacheScope", "private");
        }
        return result.putRawValue(
                "tools", new RawValue(exchange.service().tools().json(exchange.revision(), Apps.areShownTo(exchange))));
    }

    /** The tool that a request calls, if it is a {@code tools/call} that names one. */
    static @Nullable String nameIn(Request request) {
        return request.method().equals("tools/call")
                ? request.params().path("name").stringValue(null)
                : null;
    }

    /** The exchange of the call that this one stands for, which is nearly always itself. */
    static Exchange targeted(Exchange exchange) {
        Request request = exchange.request();
        String name = nameIn(request);
        ObjectNode params = request.params();
        if (name == null
                || (params.hasNonNull("arguments") && !params.path("arguments").isObject())) {
            return exchange;
        }
        CallTarget target = exchange.service().targetOf(name, request.object("arguments"));
        if (target == null) {
            return exchange;
        }
        ObjectNode direct =
                Json.object().setAll(params).put("name", target.name()).set("arguments", target.arguments());
        return new Exchange(
                target.service(),
                exchange.channel(),
                new Request(request.id(), request.method(), direct),
                exchange.revision());
    }

    static Mono<ObjectNode> call(Exchange exchange, Dialogue dialogue) {
        Request request = exchange.request();
        Call call = new Call(
                request.text("name"),
                request.object("arguments"),
                new Progress(exchange),
                dialogue,
                TaskMethods.declaredBy(exchange));
        return call.reporter()
                .during(exchange.service().call(call))
                .single()
                .map(outcome -> outcome instanceof ToolResult.Deferred deferred
                        ? TaskMethods.created(exchange, deferred.task())
                        : result(exchange, call.name(), outcome));
    }

    static ObjectNode result(Exchange exchange, String tool, ToolResult outcome) {
        ObjectNode result = exchange.result(ResultType.COMPLETE);
        ArrayNode content = result.putArray("content");
        if (outcome instanceof ToolResult.Structured structured) {
            var text = new ResultText(structured.json());
            content.addObject().put("type", "text").putRawValue("text", text.asString());
            if (exchange.revision().atLeast(Revision.V2025_06_18)) {
                result.putRawValue("structuredContent", text.asItself());
            }
        } else if (outcome instanceof ToolResult.Content blocks) {
            blocks.blocks().forEach(block -> content.add(ContentBlocks.knownTo(exchange.revision(), block)));
        } else if (outcome instanceof ToolError error) {
            content.add(textBlock(error.toJson().toString()));
            result.put("isError", true);
        }
        result.withObjectProperty("_meta").put("tool", tool).put("timestamp", Timestamp.now());
        return result;
    }

    private record Call(String name, ObjectNode arguments, Progress reporter, Dialogue dialogue, boolean acceptsTask)
            implements ToolCall {
        @Override
        public void progress(double done, String message) {
            reporter.report(done, message);
        }
    }
}
