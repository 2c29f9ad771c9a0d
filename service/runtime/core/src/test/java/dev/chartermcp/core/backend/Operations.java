package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Operation.Style;
import io.netty.buffer.ByteBufUtil;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Operations for tests of the request writer. */
final class Operations {
    static final JsonNode FILE = json("{'type': 'object', 'x-file': true}");

    private Operations() {}

    static Operation.Parameter parameter(String name, Place place, Style style, boolean explode) {
        return new Operation.Parameter(
                name, place.name().toLowerCase(Locale.ROOT), false, Json.object(), style, explode, false, null, null);
    }

    static RequestWriter.Draft get(String path, Operation.Parameter... parameters) {
        return new RequestWriter(
                        new Operation("a", "GET", path, List.of(parameters), null, List.of(), List.of(), List.of()))
                .draft();
    }

    static RequestWriter.Draft post(
            String mediaType,
            JsonNode schema,
            Map<String, Operation.Encoding> encoding,
            Operation.CredentialField... credentials) {
        var body = new Operation.Body(mediaType, true, schema, encoding);
        return new RequestWriter(
                        new Operation("a", "POST", "/a", List.of(), body, List.of(), List.of(credentials), List.of()))
                .draft();
    }

    static BackendRequest written(RequestWriter.Draft draft) {
        return draft.finish(false, Account.unlimited());
    }

    static byte[] bodyOf(BackendRequest request) {
        return ByteBufUtil.getBytes(request.body().content());
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
