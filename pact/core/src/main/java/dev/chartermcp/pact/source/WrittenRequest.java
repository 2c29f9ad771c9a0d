package dev.chartermcp.pact.source;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import io.netty.buffer.ByteBufUtil;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The request of a hand-written interaction, by the writer that the server uses. */
final class WrittenRequest {
    private final Placeholders examples;
    private final RequestWriter.Draft draft;

    /** Each with the example that was written in its place. */
    private final Map<StateUse, String> uses = new LinkedHashMap<>();

    private WrittenRequest(Operation operation, Placeholders examples) {
        this.examples = examples;
        draft = new RequestWriter(operation).draft();
    }

    /** It throws an {@link IllegalArgumentException} or a tool's error if the request cannot be written. */
    static PactRequest of(Interaction interaction, Operation operation, Preamble preamble) {
        var request = new WrittenRequest(operation, PactSource.placeholdersOf(preamble));
        operation.parameters().stream()
                .filter(parameter -> parameter.place() == Place.PATH)
                .map(Operation.Parameter::name)
                .forEach(name -> request.putInPath(name, interaction.path().get(name)));
        interaction.query().forEach((name, value) -> request.put(Place.QUERY, name, value));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(interaction.unscoped() ? Map.of() : preamble.headers());
        headers.putAll(interaction.events().isEmpty() ? Map.of() : Map.of("Accept", MediaTypes.EVENT_STREAM));
        headers.putAll(interaction.headers());
        headers.forEach((name, value) -> request.put(Place.HEADER, name, StringNode.valueOf(value)));
        if (interaction.body() != null) {
            request.draft.put(Place.WHOLE_BODY, "", request.examples.fill(interaction.body()));
            request.findUses(Place.BODY_FIELD, List.of(), interaction.body());
        }
        return request.finish(operation, headers.containsKey("Accept"));
    }

    private void putInPath(String name, @Nullable String text) {
        if (text != null) {
            put(Place.PATH, name, StringNode.valueOf(text));
            return;
        }
        String example = examples.valueOf(name);
        draft.put(Place.PATH, name, StringNode.valueOf(example));
        uses.put(StateUse.of(Place.PATH, List.of(name), name), example);
    }

    private void put(Place place, String name, JsonNode value) {
        draft.put(place, name, examples.fill(value));
        findUses(place, List.of(name), value);
    }

    private void findUses(Place place, List<String> path, JsonNode value) {
        if (value.isString() && Placeholders.areIn(value.stringValue())) {
            String text = value.stringValue();
            uses.put(new StateUse(place, path, Placeholders.toExpression(text)), examples.fill(text));
        }
        value.forEachEntry((name, field) -> findUses(place, with(path, name), field));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            findUses(place, with(path, String.valueOf(i)), value.get(i));
        }
    }

    /** What a handler accepts depends on the client's method that it calls, so that is pinned only if it is written. */
    private PactRequest finish(Operation operation, boolean pinsAccept) {
        BackendRequest written = draft.finish(/* isRead= */ false, Account.unlimited());
        Map<String, String> headers = new LinkedHashMap<>(written.headers());
        headers.keySet().removeIf(name -> !pinsAccept && name.equalsIgnoreCase("Accept"));
        byte[] body = written.body() == null
                ? new byte[0]
                : ByteBufUtil.getBytes(written.body().content());
        PactRequest request = PactRequest.of(written.method(), written.target(), headers, body);
        uses.keySet().forEach(use -> PlacedUses.requirePlace(request, use));
        return PlacedUses.in(request, operation, uses);
    }

    private static List<String> with(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
