package dev.chartermcp.core.features;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Features.Argument;
import dev.chartermcp.spi.contract.Features.Prompt;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.GetPromptOutcome;
import io.modelcontextprotocol.modern.McpSchema.GetPromptResult;
import io.modelcontextprotocol.modern.McpSchema.PromptArgument;
import io.modelcontextprotocol.modern.McpSchema.PromptMessage;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPrompt;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.PromptsPage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** One caller's prompts. */
record Prompts(List<Prompt> offered, Completions completions, Dialogue dialogue) implements McpAsyncPromptRepository {
    /** An argument may stand in a prompt many times, and the prompt is for a model to read. */
    private static final int MAX_ARGUMENT_LENGTH = 10_000;

    @Override
    public Mono<PromptsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Mono.just(PromptsPage.of(offered.stream().map(Prompts::entry).toList()));
    }

    @Override
    public Mono<McpAsyncPrompt> find(McpRequestContext context, String name) {
        return Flux.fromIterable(offered)
                .filter(prompt -> prompt.name().equals(name))
                .next()
                .map(prompt -> McpAsyncPrompt.of(
                                entry(prompt),
                                (asked, request) ->
                                        get(prompt, Objects.requireNonNullElse(request.arguments(), Map.of())))
                        .withCompletionHandler((asked, request) -> completions.complete(request)));
    }

    @Override
    public boolean supportsCompletion() {
        return !completions.sources().isEmpty();
    }

    private static McpSchema.Prompt entry(Prompt prompt) {
        List<PromptArgument> arguments = prompt.arguments().stream()
                .map(argument ->
                        new PromptArgument(argument.name(), null, argument.description(), argument.fallback() == null))
                .toList();
        return McpSchema.Prompt.builder(prompt.name())
                .title(prompt.title())
                .description(prompt.description())
                .arguments(arguments)
                .build();
    }

    private Mono<McpAsyncResponse<GetPromptOutcome>> get(Prompt prompt, Map<String, String> given) {
        List<String> known = prompt.arguments().stream().map(Argument::name).toList();
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw McpException.invalidParams("%s is not an argument of %s. %s"
                        .formatted(JsonRpcException.excerpt(name), prompt.name(), Nearest.didYouMean(name, known))
                        .strip());
            }
        }
        return Flux.fromIterable(prompt.arguments())
                .concatMap(argument ->
                        valueOf(argument, given.get(argument.name())).map(value -> Map.entry(argument.name(), value)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .map(values -> fill(prompt.messages(), values)
                        .valueStream()
                        .map(message -> Json.MAPPER.treeToValue(message, PromptMessage.class))
                        .toList())
                .map(messages -> McpAsyncResponse.result(GetPromptResult.builder(messages)
                        .description(prompt.description())
                        .build()));
    }

    /** A form that was left empty sends blanks, which count as absent. */
    private Mono<String> valueOf(Argument argument, @Nullable String given) {
        return Mono.justOrEmpty(given)
                .filter(value -> !value.isBlank())
                .switchIfEmpty(ask(argument).filter(value -> !value.isBlank()))
                .switchIfEmpty(Mono.justOrEmpty(argument.fallback()))
                .map(String::strip)
                .filter(value -> value.length() <= MAX_ARGUMENT_LENGTH)
                .switchIfEmpty(Mono.error(() -> McpException.invalidParams(
                        "%s must be text of 1 to %d characters.".formatted(argument.name(), MAX_ARGUMENT_LENGTH))));
    }

    private Mono<String> ask(Argument argument) {
        if (argument.question() == null) {
            return Mono.empty();
        }
        ObjectNode form = Json.object().put("type", "object");
        form.putObject("properties")
                .putObject(argument.name())
                .put("type", "string")
                .put("description", argument.description());
        Question question = Question.form(argument.question(), form);
        if (!dialogue.answers(question.method())) {
            return Mono.empty();
        }
        return dialogue.ask(Json.MAPPER.valueToTree(Map.of(argument.name(), question)))
                .map(answers -> answers.path(argument.name()))
                .filter(answer -> answer.path("action").stringValue("").equals("accept"))
                .map(answer -> answer.path("content").path(argument.name()).stringValue(""));
    }

    /** One pass over each string, so a value that looks like a placeholder stays text. */
    private static JsonNode fill(JsonNode template, Map<String, String> values) {
        if (template.isArray()) {
            return Json.array()
                    .addAll(template.valueStream()
                            .map(item -> fill(item, values))
                            .toList());
        }
        if (template.isObject()) {
            ObjectNode filled = Json.object();
            template.forEachEntry((name, value) -> filled.set(name, fill(value, values)));
            return filled;
        }
        return template.isString()
                ? StringNode.valueOf(Features.PLACEHOLDER
                        .matcher(template.stringValue())
                        .replaceAll(placeholder ->
                                Matcher.quoteReplacement(Objects.requireNonNull(values.get(placeholder.group(1))))))
                : template;
    }
}
