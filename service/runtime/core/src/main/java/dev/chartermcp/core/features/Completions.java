package dev.chartermcp.core.features;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.spi.contract.Features;
import io.modelcontextprotocol.modern.McpSchema.CompleteRequest;
import io.modelcontextprotocol.modern.McpSchema.CompleteResult;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The values that an argument can take, read from a listing tool as the caller. */
record Completions(List<Features.Completion> sources, CallerTools tools) {
    /** The protocol's limit. */
    private static final int MAX_VALUES = 100;

    /** {@code resources/list} shows an entry for each, in one reply. */
    private static final int MAX_CHOICES = 10_000;

    record Choice(String value, String label) {}

    /** Values that start with what was typed come first; then those whose value or label holds it, so a name finds its id. */
    Mono<CompleteResult> complete(CompleteRequest request) {
        String typed = request.argument().value().strip().toLowerCase(Locale.ROOT);
        return choices(request.argument().name())
                .filter(choice -> (choice.value() + "\n" + choice.label())
                        .toLowerCase(Locale.ROOT)
                        .contains(typed))
                .map(Choice::value)
                .collectSortedList(Comparator.comparing(
                        value -> !value.toLowerCase(Locale.ROOT).startsWith(typed)))
                .map(values -> CompleteResult.of(new CompleteResult.Completion(
                        values.stream().limit(MAX_VALUES).toList(), values.size(), values.size() > MAX_VALUES)));
    }

    Flux<Choice> choices(String argument) {
        return Flux.fromIterable(sources)
                .filter(source -> source.name().equals(argument) && tools.offers(source.tool()))
                .concatMap(source -> tools.runUncut(source.tool(), Json.object())
                        .flatMapIterable(
                                result -> ToolFailure.jsonOrThrow(result).path(source.items()))
                        .take(MAX_CHOICES)
                        .map(item -> new Choice(
                                item.path(source.value()).asString(""),
                                item.path(source.label()).asString(""))))
                .onErrorMap(JsonRpcException.class, ToolFailure::forEngine);
    }
}
