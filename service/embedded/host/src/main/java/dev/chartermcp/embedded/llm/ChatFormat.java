package dev.chartermcp.embedded.llm;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Translates between our prompts and completions and LangChain4j's. */
final class ChatFormat {
    private ChatFormat() {}

    static ChatRequest request(Prompt prompt, LlmEndpoint endpoint, ModelDialect dialect) {
        OpenAiChatRequestParameters.Builder request = OpenAiChatRequestParameters.builder()
                .modelName(endpoint.model())
                .toolSpecifications(
                        prompt.tools().stream().map(ChatFormat::tool).toList())
                .temperature(dialect.temperature() ? prompt.temperature() : null)
                .maxOutputTokens(dialect.completionTokens() ? null : prompt.maxTokens())
                .maxCompletionTokens(dialect.completionTokens() ? prompt.maxTokens() : null)
                .customParameters(ExtraContent.parameters(extraContent(prompt.messages(), endpoint)));
        JsonNode schema = prompt.schema();
        if (schema != null) {
            request.responseFormat(ResponseFormat.builder()
                    .type(ResponseFormatType.JSON)
                    .jsonSchema(JsonSchema.builder()
                            .name("answer")
                            .rootElement(JsonRawSchema.from(schema.toString()))
                            .build())
                    .build());
        }
        return ChatRequest.builder()
                .messages(prompt.messages().stream()
                        .map(message -> message(message, endpoint))
                        .toList())
                .parameters(request.build())
                .build();
    }

    private static Map<String, JsonNode> extraContent(List<Message> messages, LlmEndpoint endpoint) {
        Map<String, JsonNode> byPointer = new LinkedHashMap<>();
        for (int turn = 0; turn < messages.size(); turn++) {
            if (messages.get(turn) instanceof Message.Assistant assistant) {
                for (int call = 0; call < assistant.toolCalls().size(); call++) {
                    JsonNode content = reasoning(assistant, endpoint)
                            .extraContent()
                            .get(assistant.toolCalls().get(call).id());
                    if (content != null) {
                        byPointer.put("/messages/" + turn + "/tool_calls/" + call, content);
                    }
                }
            }
        }
        return byPointer;
    }

    /** Only a turn with tool calls needs it, and some models refuse it with any other. */
    private static Reasoning reasoning(Message.Assistant turn, LlmEndpoint endpoint) {
        return !turn.toolCalls().isEmpty()
                        && turn.reasoning().author().equals(endpoint.baseUrl().toString())
                ? turn.reasoning()
                : Reasoning.NONE;
    }

    static Completion completion(ChatResponse response, LlmEndpoint endpoint) {
        AiMessage answer = response.aiMessage();
        TokenUsage usage = requireNonNullElse(response.tokenUsage(), new TokenUsage());
        return new Completion(
                requireNonNullElse(answer.text(), ""),
                answer.toolExecutionRequests().stream()
                        .map(ChatFormat::toolCall)
                        .toList(),
                requireNonNullElse(response.modelName(), endpoint.model()),
                finishReason(requireNonNullElse(response.finishReason(), FinishReason.OTHER)),
                requireNonNullElse(usage.inputTokenCount(), 0),
                requireNonNullElse(usage.outputTokenCount(), 0),
                new Reasoning(
                        endpoint.baseUrl().toString(),
                        requireNonNullElse(answer.thinking(), ""),
                        ExtraContent.of(response)));
    }

    private static String finishReason(FinishReason reason) {
        return reason == FinishReason.TOOL_EXECUTION
                ? "tool_calls"
                : reason.name().toLowerCase(Locale.ROOT);
    }

    private static ToolCall toolCall(ToolExecutionRequest call) {
        return new ToolCall(
                requireNonNullElse(call.id(), "call_" + UUID.randomUUID()),
                requireNonNullElse(call.name(), ""),
                requireNonNullElse(call.arguments(), ""));
    }

    private static ChatMessage message(Message message, LlmEndpoint endpoint) {
        if (message instanceof Message.Assistant assistant) {
            return AiMessage.builder()
                    .text(assistant.text())
                    .thinking(reasoning(assistant, endpoint).text())
                    .toolExecutionRequests(assistant.toolCalls().stream()
                            .map(call -> ToolExecutionRequest.builder()
                                    .id(call.id())
                                    .name(call.name())
                                    .arguments(call.arguments())
                                    .build())
                            .toList())
                    .build();
        }
        if (message instanceof Message.ToolResult result) {
            return ToolExecutionResultMessage.from(
                    result.call().id(), result.call().name(), result.text());
        }
        if (message.text().isBlank()) {
            throw new LlmException(400, "EMPTY_PROMPT", "The prompt is empty, so there is nothing to ask the model.");
        }
        return message instanceof Message.User ? UserMessage.from(message.text()) : SystemMessage.from(message.text());
    }

    private static ToolSpecification tool(ToolDefinition tool) {
        JsonNode schema = tool.parameters();
        JsonObjectSchema parameters = JsonObjectSchema.builder()
                .addProperties(schemas(schema.path("properties")))
                .definitions(schemas(schema.path("$defs")))
                .required(schema.path("required")
                        .valueStream()
                        .filter(JsonNode::isString)
                        .map(JsonNode::asString)
                        .toList())
                .build();
        return ToolSpecification.builder()
                .name(tool.name())
                .description(tool.description())
                .parameters(parameters)
                .build();
    }

    private static Map<String, JsonSchemaElement> schemas(JsonNode byName) {
        Map<String, JsonSchemaElement> schemas = new LinkedHashMap<>();
        byName.forEachEntry(
                (name, schema) -> schemas.put(name, JsonRawSchema.from(schema.isObject() ? schema.toString() : "{}")));
        return schemas;
    }
}
