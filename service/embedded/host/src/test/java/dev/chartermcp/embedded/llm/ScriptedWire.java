package dev.chartermcp.embedded.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes chat completions as OpenAI does, whole or as a stream. Every answer reports 10 tokens in and 5 out. */
final class ScriptedWire {
    private ScriptedWire() {}

    static void text(JsonNode request, HttpExchange exchange, String text, String finish) throws IOException {
        List<ObjectNode> words = Pattern.compile("(?<= )")
                .splitAsStream(text)
                .map(word -> message().put("content", word))
                .toList();
        complete(request, exchange, message().put("content", text), words, finish);
    }

    static void toolCall(JsonNode request, HttpExchange exchange, String name, String arguments) throws IOException {
        ObjectNode message = message();
        message.putArray("tool_calls")
                .addObject()
                .put("index", 0)
                .put("id", "call_" + request.path("messages").size())
                .put("type", "function")
                .putObject("function")
                .put("name", name)
                .put("arguments", arguments);
        complete(request, exchange, message, List.of(message), "tool_calls");
    }

    static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
    }

    static void complete(
            JsonNode request, HttpExchange exchange, ObjectNode whole, List<ObjectNode> deltas, String finish)
            throws IOException {
        if (!request.path("stream").asBoolean(false)) {
            send(
                    exchange,
                    200,
                    "application/json",
                    reply(request, "message", whole, finish).toString());
            return;
        }
        String events = Stream.concat(
                        deltas.stream()
                                .map(delta ->
                                        reply(request, "delta", delta, null).toString()),
                        Stream.of(reply(request, "delta", Json.object(), finish).toString(), "[DONE]"))
                .map(data -> "data: " + data + "\n\n")
                .collect(joining());
        send(exchange, 200, "text/event-stream", events);
    }

    private static ObjectNode reply(JsonNode request, String field, ObjectNode message, String finish) {
        ObjectNode reply = Json.object().put("id", "chatcmpl-scripted").set("model", request.path("model"));
        reply.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finish)
                .set(field, message);
        if (finish != null) {
            reply.putObject("usage")
                    .put("prompt_tokens", 10)
                    .put("completion_tokens", 5)
                    .put("total_tokens", 15);
        }
        return reply;
    }

    private static ObjectNode message() {
        return Json.object().put("role", "assistant");
    }
}
