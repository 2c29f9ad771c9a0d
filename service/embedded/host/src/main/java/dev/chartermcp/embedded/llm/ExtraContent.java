package dev.chartermcp.embedded.llm;

import dev.chartermcp.common.Json;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.http.client.jdk.JdkHttpClientBuilder;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Carries a tool call's {@code extra_content} past LangChain4j, which has no place for it in either direction. */
final class ExtraContent {
    private static final String FIELD = "extra_content";
    /** A custom parameter that never leaves this process: by JSON pointer, the calls that get the field. */
    private static final String PARAMETER = "charter_extra_content";

    private ExtraContent() {}

    /** By call id, from the reply as it was sent. */
    static Map<String, JsonNode> of(ChatResponse response) {
        Map<String, JsonNode> found = new HashMap<>();
        if (response.metadata() instanceof OpenAiChatResponseMetadata raw) {
            Stream.concat(
                            Stream.ofNullable(raw.rawHttpResponse()).map(SuccessfulHttpResponse::body),
                            Stream.ofNullable(raw.rawServerSentEvents())
                                    .flatMap(List::stream)
                                    .map(ServerSentEvent::data))
                    .filter(json -> json != null && json.contains(FIELD))
                    .flatMap(json -> Json.MAPPER.readTree(json).findParents(FIELD).stream())
                    .forEach(call -> found.put(call.path("id").asString(""), call.get(FIELD)));
        }
        return found;
    }

    /** The custom parameters that make {@link #client} write these, each into the call that its pointer names. */
    static Map<String, Object> parameters(Map<String, JsonNode> byPointer) {
        return byPointer.isEmpty() ? Map.of() : Map.of(PARAMETER, Json.MAPPER.writeValueAsString(byPointer));
    }

    static JdkHttpClientBuilder client() {
        return new JdkHttpClientBuilder() {
            @Override
            public JdkHttpClient build() {
                return new JdkHttpClient(this) {
                    @Override
                    public SuccessfulHttpResponse execute(HttpRequest request) {
                        return super.execute(placed(request));
                    }

                    @Override
                    public void execute(
                            HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
                        super.execute(placed(request), parser, listener);
                    }
                };
            }
        };
    }

    private static HttpRequest placed(HttpRequest request) {
        ObjectNode body = Json.MAPPER.readTree(request.body()).asObject();
        if (!body.has(PARAMETER)) {
            return request;
        }
        Json.MAPPER
                .readTree(body.remove(PARAMETER).stringValue())
                .forEachEntry((pointer, content) -> body.withObject(pointer).set(FIELD, content));
        return HttpRequest.builder()
                .method(request.method())
                .url(request.url())
                .headers(request.headers())
                .body(body.toString())
                .build();
    }
}
