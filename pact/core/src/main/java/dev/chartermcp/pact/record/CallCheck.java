package dev.chartermcp.pact.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.Placeholders;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Makes one call of a hand-written interaction, and holds what the server sends and answers to what is written. */
public record CallCheck(PactSource source, String interaction, Interaction.Call call) {
    public String name() {
        return interaction + ", for " + requireNonNullElse(call.tool(), requireNonNullElse(call.get(), "a sign-in"));
    }

    /** What differs, a sentence each. */
    public List<String> run(ConsumerServer server) {
        if (Stream.of(call.tool(), call.get(), call.admit())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            return List.of("A call has one of tool, get and admit.");
        }
        if (Stream.of(call.result(), call.error(), call.shows()).allMatch(Objects::isNull)) {
            return List.of("The call checks nothing. Give it a result, an error or shows.");
        }
        server.useMode(source.catalogue(), mode());
        server.setup().letCachesExpire();
        PactMock mock = server.setup().mock();
        mock.expect(Stream.of(call.before(), List.of(interaction), call.after())
                .flatMap(List::stream)
                .map(name ->
                        PactMock.Expected.of(source.named(name).orElseThrow().interaction()))
                .toList());
        Answer answer = make(server);
        List<String> problems = new ArrayList<>(mock.differences());
        problems.addAll(differencesIn(answer));
        if (!problems.isEmpty()) {
            problems.add("The server answered HTTP %d: %s".formatted(answer.status(), answer.text()));
        }
        return problems;
    }

    private String mode() {
        return source.contract()
                .tool(requireNonNullElse(call.tool(), ""))
                .map(tool -> CatalogueContract.listedModesOf(source.catalogue()).stream()
                        .filter(tool.modes()::contains))
                .orElseGet(() -> CatalogueContract.listedModesOf(source.catalogue()).stream())
                .findFirst()
                .orElseThrow();
    }

    private Answer make(ConsumerServer server) {
        Placeholders examples = source.placeholders();
        Catalogue catalogue = source.catalogue();
        if (call.admit() != null) {
            return server.admit(catalogue, examples.fill(call.admit()));
        }
        Map<String, String> caller = new HashMap<>(examples.values());
        call.as().forEach((name, value) -> caller.put(name, examples.fill(value)));
        String credential = call.key() == null
                ? server.credentialFor(catalogue, new Placeholders(caller))
                : examples.fill(call.key());
        return call.tool() == null
                ? server.get(examples.fill(requireNonNull(call.get())), credential)
                : server.call(
                        catalogue,
                        credential,
                        call.tool(),
                        examples.fill(requireNonNullElse(call.arguments(), Json.object())));
    }

    private List<String> differencesIn(Answer answer) {
        Placeholders examples = source.placeholders();
        List<String> found = new ArrayList<>();
        int status = requireNonNullElse(call.status(), 200);
        if (answer.status() != status) {
            found.add("HTTP %d was expected.".formatted(status));
        }
        if (call.result() != null && !holds(answer.result(), examples.fill(call.result()))) {
            found.add("The result does not hold %s.".formatted(examples.fill(call.result())));
        }
        if (call.error() != null && !call.error().equals(answer.errorCode())) {
            found.add("The error %s was expected.".formatted(call.error()));
        }
        if (call.shows() != null && !answer.text().contains(examples.fill(call.shows()))) {
            found.add("The answer does not show %s.".formatted(examples.fill(call.shows())));
        }
        return found;
    }

    private static boolean holds(JsonNode actual, JsonNode part) {
        if (part.isObject()) {
            return actual.isObject()
                    && part.properties().stream()
                            .allMatch(field -> holds(actual.path(field.getKey()), field.getValue()));
        }
        if (part.isArray()) {
            return actual.isArray()
                    && actual.size() == part.size()
                    && IntStream.range(0, part.size()).allMatch(i -> holds(actual.get(i), part.get(i)));
        }
        return actual.toString().equals(part.toString());
    }
}
